#include "netcode/client/rollback.h"

#include "base/memory.h"
#include "game/match.h"

Predictor *predictor_create(const Table *table)
{
    Predictor *predictor = must_allocate(1, sizeof *predictor);
    predictor->world = must_have(world_create(table, &(MatchSettings){0}));
    predictor->spare = must_have(world_create(table, &(MatchSettings){0}));
    predictor->snapshots = must_allocate(HISTORY_TICKS, world_snapshot_capacity(predictor->world));
    predictor_restart(predictor);
    return predictor;
}

void predictor_free(Predictor *predictor)
{
    if (predictor != NULL) {
        world_free(predictor->world);
        world_free(predictor->spare);
        free(predictor->snapshots);
        free(predictor);
    }
}

const Moment *predictor_moment(const Predictor *predictor, Tick tick)
{
    return &predictor->history[tick % HISTORY_TICKS];
}

static void take_snapshot(Predictor *p)
{
    size_t slot = p->now % HISTORY_TICKS;
    p->history[slot].serial = ++p->serials;
    p->history[slot].snapshot =
        world_save(p->world, p->snapshots + slot * world_snapshot_capacity(p->world));
    if (p->now - p->oldest == HISTORY_TICKS) {
        p->oldest++;
    }
}

void predictor_restart(Predictor *p)
{
    p->now = p->settled = p->oldest = p->world->match->tick;
    p->history[p->now % HISTORY_TICKS].events.count = 0;
    take_snapshot(p);
}

void predictor_rewrite(Predictor *p, const World *settled)
{
    size_t slot = p->settled % HISTORY_TICKS;
    world_restore(p->world,
                  world_save(settled, p->snapshots + slot * world_snapshot_capacity(p->world)));
    p->now = p->settled;
    take_snapshot(p);
}

void predictor_advance(Predictor *p, const Timeline *timeline)
{
    Moment *from = &p->history[p->now % HISTORY_TICKS];
    from->inputs = timeline_best_guess(timeline, p->now);
    p->now++;
    match_step(p->world, &from->inputs, &p->history[p->now % HISTORY_TICKS].events);
    take_snapshot(p);
}

/* `now` if every guess still holds. */
static Tick first_wrong_guess(const Predictor *p, const Timeline *timeline)
{
    Tick tick = p->settled;
    for (; tick != p->now; tick++) {
        TickInputs best = timeline_best_guess(timeline, tick);
        if (memcmp(&best, &predictor_moment(p, tick)->inputs, sizeof best) != 0) {
            break;
        }
    }
    return tick;
}

uint32_t predictor_reconcile(Predictor *p, const Timeline *timeline)
{
    Tick present = p->now;
    Tick first_wrong = first_wrong_guess(p, timeline);
    if (first_wrong != present) {
        world_restore(p->world, predictor_moment(p, first_wrong)->snapshot);
        p->now = first_wrong;
    }
    while (tick_is_before(p->now, present) || tick_is_before(p->now, timeline->confirmed_until)) {
        predictor_advance(p, timeline);
    }
    p->settled = timeline->confirmed_until;
    return present - first_wrong;
}

Tick predictor_nearest(const Predictor *p, Tick tick)
{
    return p->oldest + (Tick)clamp_int(ticks_between(p->oldest, tick), 0, p->now - p->oldest);
}
