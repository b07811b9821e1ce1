#include "client/present/ball_paths.h"

#include "base/memory.h"
#include "game/ball.h"
#include "game/match.h"
#include "game/mode.h"

/* Tracing anew costs as much as several rollbacks, so a slight change has to wait. */
enum { SLIGHT_CHANGE_TICKS = 6 };
static const float slight_pixels = 1;
static const float large_pixels = 24;

void ball_paths_release(BallPaths *paths)
{
    world_free(paths->world);
    free(paths->saved);
}

static void add_tick(BallPaths *paths, const World *world, const Viewpoint *viewpoint)
{
    PhysVec middle = phys_scale(world->table->spec.size, 0.5f);
    for (uint32_t ball = 0; ball < world->table->spec.mode->max_balls; ball++) {
        PhysBodyState state = ball_state(world, ball);
        uint32_t id = world->balls[ball].body.value;
        paths->points[ball][paths->end % PATH_TICKS] = (PathPoint){
            .id = id,
            .hits = world->balls[ball].hits,
            .position = state.position,
            .remoteness = ball_remoteness(viewpoint, ball, id != 0 ? state.position : middle),
        };
    }
    paths->end++;
    paths->first += paths->end - paths->first > PATH_TICKS;
}

static void trace_the_past(BallPaths *paths, const ViewHistory *history, const Viewpoint *viewpoint,
                           uint32_t ticks_back)
{
    Tick present = view_history_nearest(history, history->time.present);
    paths->first = paths->end = view_history_nearest(history, present - ticks_back);
    const World *world = NULL;
    do {
        world = net_client_state_at(history->client, paths->end);
        add_tick(paths, world, viewpoint);
    } while (paths->end != present + 1);
    if (paths->world == NULL) {
        paths->world = must_have(world_create(viewpoint->table, &(MatchSettings){0}));
        paths->saved = must_allocate(world_snapshot_capacity(world), 1);
    }
    world_restore(paths->world, world_save(world, paths->saved));
    paths->traced_at = present;
    paths->is_traced = true;
}

static void trace_one_more(BallPaths *paths, const Viewpoint *viewpoint)
{
    TickInputs held = {0};
    for (uint32_t seat = 0; seat < viewpoint->table->spec.seat_count; seat++) {
        held.seats[seat] = paths->world->seats[seat].input;
    }
    Events events;
    match_step(paths->world, &held, &events);
    add_tick(paths, paths->world, viewpoint);
}

static bool is_outdated(const BallPaths *paths, ViewHistory *history, const Table *table)
{
    const View *view = view_history_at(history, history->time.present);
    if (!paths->is_traced || view->tick - paths->first >= paths->end - paths->first) {
        return true;
    }
    if (view->tick == paths->traced_at) {
        return false;
    }
    float most = view->tick - paths->traced_at < SLIGHT_CHANGE_TICKS ? large_pixels : slight_pixels;
    bool has_strayed = false;
    for (uint32_t ball = 0; ball < table->spec.mode->max_balls; ball++) {
        const PathPoint *expected = ball_paths_at(paths, ball, view->tick);
        const BallView *found = &view->balls[ball];
        has_strayed |= (found->id != 0) != (expected->id != 0) || found->hits != expected->hits ||
                       phys_length(phys_sub(found->position, expected->position)) > most;
    }
    return has_strayed;
}

void ball_paths_update(BallPaths *paths, ViewHistory *history, const Viewpoint *viewpoint,
                       uint32_t ticks_back, uint32_t ticks_ahead)
{
    if (is_outdated(paths, history, viewpoint->table)) {
        trace_the_past(paths, history, viewpoint, ticks_back);
    }
    while (tick_is_before(paths->end, history->time.present + ticks_ahead)) {
        trace_one_more(paths, viewpoint);
    }
}
