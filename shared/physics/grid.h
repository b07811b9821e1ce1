/* Finds the static shapes near a ball's path.
 *
 * Each cell of a uniform grid lists the shapes around it in rings, nearest ring first. A ball at an
 * everyday speed reads the one cell under the middle of its path, and only as many rings as its
 * radius and speed call for. The answer is always a superset, in no useful order. */
#pragma once

#include "bump.h"
#include "geometry.h"

enum {
    GRID_RINGS = 4,
    GRID_MAX_GATHERED = 128,
    GRID_PADDING = 8, /* this many entries can be read from any cell's first */
};

typedef struct GridCell {
    uint32_t first;              /* in Grid.entries */
    uint16_t within[GRID_RINGS]; /* how many entries lie in this ring or a nearer one */
} GridCell;

typedef struct Grid {
    PhysVec origin;
    PhysVec last_cell; /* columns - 1 and rows - 1 */
    float cell_size, inverse_cell_size;
    float length, inverse_ring_width;
    uint32_t columns, rows;
    uint32_t max_entries;
    uint32_t shape_count;
    GridCell *cells;
    uint16_t *entries;
    uint16_t *everything;
} Grid;

typedef struct ShapeList {
    const uint16_t *indices;
    uint32_t count;
} ShapeList;

/* Chooses the cells for these shapes and takes their memory from `bump`. */
void phys_grid_plan(Grid *grid, const PhysSceneryDef *def, BumpAllocator *bump);

/* Fills a planned grid whose memory is zeroed. */
void phys_grid_fill(Grid *grid, const PhysSceneryDef *def);

/* grid_query for a long path or a large ball: reads many cells, or gives up and lists everything.
 */
ShapeList phys_grid_gather(const Grid *grid, PhysVec from, PhysVec travel, float radius,
                           uint16_t buffer[GRID_MAX_GATHERED]);

static inline ShapeList grid_everything(const Grid *grid)
{
    return (ShapeList){grid->everything, grid->shape_count};
}

/* A point beyond the grid gets the cell at its edge, which is no farther from any shape. */
static inline uint32_t grid_column(const Grid *grid, float x)
{
    float column = (x - grid->origin.x) * grid->inverse_cell_size;
    return (uint32_t)(int32_t)clamp_float(column, 0, grid->last_cell.x);
}

static inline uint32_t grid_row(const Grid *grid, float y)
{
    float row = (y - grid->origin.y) * grid->inverse_cell_size;
    return (uint32_t)(int32_t)clamp_float(row, 0, grid->last_cell.y);
}

/* The ring, not rounded down, that holds shapes at this distance from a cell. */
static inline float grid_ring(const Grid *grid, float distance)
{
    return max_float((distance - grid->length) * grid->inverse_ring_width, 0);
}

/* Every shape within `radius` of the path, each once. */
static inline ShapeList grid_query(const Grid *grid, PhysVec from, PhysVec travel, float radius,
                                   uint16_t buffer[GRID_MAX_GATHERED])
{
    /* Estimates half the path's length without a square root: never too low, and at most 8% too
     * high. */
    PhysVec span = {fabsf(travel.x), fabsf(travel.y)};
    float half_way = 0.5f * max_float(span.x, span.y) + 0.208f * min_float(span.x, span.y);
    float ring = grid_ring(grid, radius + half_way);
    if (ring >= GRID_RINGS) {
        return phys_grid_gather(grid, from, travel, radius, buffer);
    }
    PhysVec middle = phys_add_scaled(from, travel, 0.5f);
    const GridCell *cell =
        &grid->cells[grid_row(grid, middle.y) * grid->columns + grid_column(grid, middle.x)];
    return (ShapeList){grid->entries + cell->first, cell->within[(int32_t)ring]};
}
