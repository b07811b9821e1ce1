#include "grid.h"

/* The grid's limits. A scenery that would exceed them gets larger cells, which are slower and give
 * the same results. */
enum { MAX_CELLS = 1 << 16, MAX_ENTRIES = 1 << 20, MAX_CELLS_GATHERED = 1024 };

/* In units of the scenery's length. */
static const float smallest_cell = 2;
static const float ring_width = 0.5f;
static const float rounding_margin = 0.05f;

typedef struct CellRange {
    uint32_t left, top, right, bottom; /* inclusive */
} CellRange;

/* How far from a cell its outermost ring reaches. */
static float grid_reach(const Grid *grid)
{
    return grid->length * (1 + GRID_RINGS * ring_width);
}

static CellRange cells_around(const Grid *grid, PhysVec center, PhysVec extent)
{
    return (CellRange){
        grid_column(grid, center.x - extent.x),
        grid_row(grid, center.y - extent.y),
        grid_column(grid, center.x + extent.x),
        grid_row(grid, center.y + extent.y),
    };
}

static CellRange cells_near_box(const Grid *grid, const RoundBox *box)
{
    float reach = grid_reach(grid) + grid->length * rounding_margin;
    return cells_around(grid, box->center, phys_add(phys_box_extent(box), phys_vec(reach, reach)));
}

static uint64_t cell_count(CellRange range)
{
    return (uint64_t)(range.right - range.left + 1) * (range.bottom - range.top + 1);
}

/* Sets the origin, and returns the size of the area that the shapes and their rings cover. */
static PhysVec cover_shapes(Grid *grid, const PhysSceneryDef *def)
{
    PhysVec low = {0, 0};
    PhysVec high = {0, 0};
    for (uint32_t i = 0; i < def->static_count; i++) {
        RoundBox box = phys_round_box(&def->statics[i].shape);
        PhysVec from = phys_sub(box.center, phys_box_extent(&box));
        PhysVec to = phys_add(box.center, phys_box_extent(&box));
        low = i == 0 ? from : phys_vec(min_float(low.x, from.x), min_float(low.y, from.y));
        high = i == 0 ? to : phys_vec(max_float(high.x, to.x), max_float(high.y, to.y));
    }
    PhysVec border = {grid_reach(grid), grid_reach(grid)};
    grid->origin = phys_sub(low, border);
    return phys_sub(phys_add(high, border), grid->origin);
}

static bool try_cell_size(Grid *grid, const PhysSceneryDef *def, PhysVec area, float cell_size)
{
    grid->cell_size = cell_size;
    grid->inverse_cell_size = 1 / cell_size;
    grid->columns = (uint32_t)(area.x / cell_size) + 1;
    grid->rows = (uint32_t)(area.y / cell_size) + 1;
    grid->last_cell = phys_vec((float)(grid->columns - 1), (float)(grid->rows - 1));
    if ((uint64_t)grid->columns * grid->rows > MAX_CELLS) {
        return false;
    }
    uint64_t entries = 0;
    for (uint32_t i = 0; i < def->static_count; i++) {
        RoundBox box = phys_round_box(&def->statics[i].shape);
        entries += cell_count(cells_near_box(grid, &box));
    }
    grid->max_entries = (uint32_t)entries;
    return entries <= MAX_ENTRIES;
}

void phys_grid_plan(Grid *grid, const PhysSceneryDef *def, BumpAllocator *bump)
{
    grid->length = def->length;
    grid->inverse_ring_width = 1 / (def->length * ring_width);
    grid->shape_count = def->static_count;
    PhysVec area = cover_shapes(grid, def);
    float cell_size = def->length * smallest_cell;
    while (!try_cell_size(grid, def, area, cell_size)) {
        cell_size *= 1.25f;
    }
    grid->cells = bump_take(bump, (size_t)grid->columns * grid->rows, sizeof(GridCell));
    grid->entries = bump_take(bump, grid->max_entries + GRID_PADDING, sizeof(uint16_t));
    grid->everything = bump_take(bump, def->static_count, sizeof(uint16_t));
}

/* The ring in which a cell sees a box. The distance is measured along the direction in which the
 * cell's centre sees it, which never overestimates. */
static float ring_of_box(const Grid *grid, const RoundBox *box, uint32_t column, uint32_t row)
{
    PhysVec cell = {(float)column + 0.5f, (float)row + 0.5f};
    Nearest near = phys_box_nearest(box, phys_add_scaled(grid->origin, cell, grid->cell_size), 0);
    float cell_depth = (fabsf(near.normal.x) + fabsf(near.normal.y)) * grid->cell_size / 2;
    return grid_ring(grid, near.gap - cell_depth - grid->length * rounding_margin);
}

/* Advances the `within` of each ring that holds the shape, and if asked, writes the shape there. */
static void enter_shape(Grid *grid, const PhysSceneryDef *def, uint32_t index, bool write)
{
    RoundBox box = phys_round_box(&def->statics[index].shape);
    CellRange range = cells_near_box(grid, &box);
    for (uint32_t row = range.top; row <= range.bottom; row++) {
        for (uint32_t column = range.left; column <= range.right; column++) {
            float ring = ring_of_box(grid, &box, column, row);
            if (ring >= GRID_RINGS) {
                continue;
            }
            GridCell *cell = &grid->cells[row * grid->columns + column];
            uint32_t place = cell->within[(int32_t)ring]++;
            if (write) {
                grid->entries[cell->first + place] = (uint16_t)index;
            }
        }
    }
}

/* A counting sort: count each ring, turn the counts into starts, and fill to the ends. */
void phys_grid_fill(Grid *grid, const PhysSceneryDef *def)
{
    for (uint32_t i = 0; i < def->static_count; i++) {
        grid->everything[i] = (uint16_t)i;
        enter_shape(grid, def, i, false);
    }
    uint32_t total = 0;
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        GridCell *cell = &grid->cells[i];
        cell->first = total;
        for (int ring = 0; ring < GRID_RINGS; ring++) {
            uint32_t count = cell->within[ring];
            cell->within[ring] = (uint16_t)(total - cell->first);
            total += count;
        }
    }
    for (uint32_t i = 0; i < def->static_count; i++) {
        enter_shape(grid, def, i, true);
    }
}

/* Adds a cell's shapes that the buffer lacks. False if they do not fit. */
static bool gather_cell(const Grid *grid, const GridCell *cell, uint16_t *buffer, uint32_t *count)
{
    for (uint32_t i = 0; i < cell->within[GRID_RINGS - 1]; i++) {
        uint16_t index = grid->entries[cell->first + i];
        uint32_t after = *count;
        while (after > 0 && buffer[after - 1] != index) {
            after--;
        }
        if (after > 0) {
            continue;
        }
        if (*count == GRID_MAX_GATHERED) {
            return false;
        }
        buffer[(*count)++] = index;
    }
    return true;
}

ShapeList phys_grid_gather(const Grid *grid, PhysVec from, PhysVec travel, float radius,
                           uint16_t buffer[GRID_MAX_GATHERED])
{
    /* The path is read in pieces one cell long. Each piece also reads the cells around it, as far
     * out as the rings do not reach. */
    float pieces = phys_length(travel) * grid->inverse_cell_size + 1;
    float excess = max_float(radius + grid->cell_size / 2 - grid_reach(grid), 0);
    float width = 2 * excess * grid->inverse_cell_size + 1;
    if (pieces * width * width > MAX_CELLS_GATHERED) {
        return grid_everything(grid);
    }
    int32_t piece_count = (int32_t)pieces;
    uint32_t count = 0;
    for (int32_t piece = 0; piece < piece_count; piece++) {
        PhysVec middle = phys_add_scaled(from, travel, ((float)piece + 0.5f) / (float)piece_count);
        CellRange range = cells_around(grid, middle, phys_vec(excess, excess));
        for (uint32_t row = range.top; row <= range.bottom; row++) {
            for (uint32_t column = range.left; column <= range.right; column++) {
                if (!gather_cell(grid, &grid->cells[row * grid->columns + column], buffer,
                                 &count)) {
                    return grid_everything(grid);
                }
            }
        }
    }
    return (ShapeList){buffer, count};
}
