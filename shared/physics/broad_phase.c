#include "broad_phase.h"

/* The shapes that one word of balls may be near. */
typedef struct Candidates {
    uint32_t count;
    uint16_t shapes[(64 + 1) * GRID_PADDING];
    uint8_t balls[(64 + 1) * GRID_PADDING];
} Candidates;

/* Four balls' paths through the step. */
typedef struct Paths {
    Floats x, y, travel_x, travel_y;
    Floats radius; /* with the skin */
} Paths;

static inline uint64_t bit_if(bool condition, uint32_t slot)
{
    return (uint64_t)condition << (slot % 64);
}

static inline Paths gather_paths(const PhysWorld *world, const void *const motions[LANES])
{
    Fields line = lanes_gather(motions, offsetof(Motion, position));
    return (Paths){line.first, line.second, line.third * world->dt, line.fourth * world->dt,
                   lanes_gather(motions, offsetof(Motion, clock)).second + world->tolerance.skin};
}

/* These two are grid_query's steps, in lanes. */
static inline Ints find_rings(const Grid *grid, const Paths *paths)
{
    Floats x = lanes_abs(paths->travel_x);
    Floats y = lanes_abs(paths->travel_y);
    Floats half_way = 0.5f * lanes_max(x, y) + 0.208f * lanes_min(x, y);
    Floats ring = (paths->radius + half_way - grid->length) * grid->inverse_ring_width;
    return __builtin_convertvector(lanes_clamp(ring, lanes_of(0), lanes_of(GRID_RINGS)), Ints);
}

static inline Ints find_cells(Floats middle, float origin, float last, const Grid *grid)
{
    Floats cell = (middle - origin) * grid->inverse_cell_size;
    return __builtin_convertvector(lanes_clamp(cell, lanes_of(0), lanes_of(last)), Ints);
}

/* Of `count` slots from `motions` on. Returns the balls that have too many shapes to list. */
static uint64_t list_candidates(const PhysWorld *world, const Motion *motions, uint32_t count,
                                Candidates *list)
{
    const Grid *grid = &world->scenery->grid;
    uint64_t left_out = 0;
    uint32_t listed = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        const void *four[LANES] = {&motions[first], &motions[first + 1], &motions[first + 2],
                                   &motions[first + 3]};
        Paths paths = gather_paths(world, four);
        Ints rings = find_rings(grid, &paths);
        Ints columns =
            find_cells(paths.x + paths.travel_x * 0.5f, grid->origin.x, grid->last_cell.x, grid);
        Ints rows =
            find_cells(paths.y + paths.travel_y * 0.5f, grid->origin.y, grid->last_cell.y, grid);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t slot = first + lane;
            const GridCell *cell =
                &grid->cells[(uint32_t)rows[lane] * grid->columns + (uint32_t)columns[lane]];
            uint32_t shapes = cell->within[rings[lane] & (GRID_RINGS - 1)];
            bool fits = (rings[lane] < GRID_RINGS) & (shapes <= GRID_PADDING);
            bool is_ball = (slot < count) & (motions[slot].type == PHYS_DYNAMIC);
            memcpy(&list->shapes[listed], &grid->entries[cell->first],
                   GRID_PADDING * sizeof(uint16_t));
            memset(&list->balls[listed], (int)slot, GRID_PADDING);
            listed += shapes & -(uint32_t)(fits & is_ball);
            left_out |= bit_if(!fits & is_ball, slot);
        }
    }
    list->count = listed;
    return left_out;
}

/* box_stays_clear, in lanes. */
static inline Ints boxes_stay_clear(const void *const shapes[LANES], const Paths *paths)
{
    Fields pose = lanes_gather(shapes, offsetof(Static, box.center));
    Fields size = lanes_gather(shapes, offsetof(Static, box.half));
    Floats from_x = paths->x - pose.first;
    Floats from_y = paths->y - pose.second;
    Floats x = pose.third * from_x + pose.fourth * from_y;
    Floats y = pose.third * from_y - pose.fourth * from_x;
    x -= lanes_clamp(x, -size.first, size.first);
    y -= lanes_clamp(y, -size.second, size.second);
    Floats along = x * (pose.third * paths->travel_x + pose.fourth * paths->travel_y) +
                   y * (pose.third * paths->travel_y - pose.fourth * paths->travel_x);
    return lanes_stay_clear(x * x + y * y, along, size.third + paths->radius);
}

static uint64_t find_near_scenery(const PhysWorld *world, const Motion *motions, uint32_t count)
{
    Candidates list;
    uint64_t near = list_candidates(world, motions, count, &list);
    /* The last four are filled up with copies of the first candidate. */
    for (uint32_t i = list.count; i % LANES != 0; i++) {
        list.shapes[i] = list.shapes[0];
        list.balls[i] = list.balls[0];
    }
    for (uint32_t first = 0; first < list.count; first += LANES) {
        const void *balls[LANES];
        const void *shapes[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            balls[lane] = &motions[list.balls[first + lane]];
            shapes[lane] = &world->scenery->statics[list.shapes[first + lane]];
        }
        Paths paths = gather_paths(world, balls);
        Ints is_clear = boxes_stay_clear(shapes, &paths);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            near |= bit_if(!is_clear[lane], list.balls[first + lane]);
        }
    }
    world->work->done += list.count;
    return near;
}

/* Among more than 64 bodies, this test would cost as much as the sweep's own. */
static uint64_t find_near_bodies(const Bands *bands, uint64_t balls, uint64_t obstacles)
{
    if (bands->words > 1) {
        return balls;
    }
    uint64_t near = 0;
    for (uint64_t earlier = obstacles; balls != 0; earlier |= balls & -balls, balls &= balls - 1) {
        uint32_t ball = (uint32_t)__builtin_ctzll(balls);
        near |= bit_if((bands_query_word(bands, ball) & earlier) != 0, ball);
    }
    return near;
}

void phys_broad_phase(PhysWorld *world, Shortlist *list)
{
    uint32_t slot_count = world->header->slot_count;
    bands_clear(&world->bands, slot_count);
    *list = (Shortlist){0};
    for (uint32_t first = 0; first < slot_count; first += 64) {
        uint32_t count = slot_count - first < 64 ? slot_count - first : 64;
        uint64_t balls = 0;
        uint64_t obstacles = 0;
        for (uint32_t slot = first; slot < first + count; slot++) {
            uint8_t type = world->motions[slot].type;
            balls |= bit_if(type == PHYS_DYNAMIC, slot);
            obstacles |= bit_if(type > PHYS_DYNAMIC, slot);
            if (type != 0) {
                mark_path(world, slot);
            }
        }
        list->obstacles[first / 64] = obstacles;
        list->near_scenery[first / 64] = find_near_scenery(world, &world->motions[first], count);
        list->near_bodies[first / 64] = find_near_bodies(&world->bands, balls, obstacles);
    }
}
