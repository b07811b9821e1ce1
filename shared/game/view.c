#include "game/view.h"

#include "game/machine.h"

void view_of_world(const World *world, View *view)
{
    const Match *match = world->match;
    const TableSpec *spec = &world->table->spec;
    *view = (View){
        .tick = match->tick,
        .standing = {.phase = match->phase,
                     .phase_ticks = match->phase_ticks,
                     .winner = match->winner,
                     .turn = NO_SEAT,
                     .high_score = match->high_score},
    };
    for (uint32_t i = 0; i < spec->seat_count; i++) {
        const Seat *seat = &world->seats[i];
        view->standing.seats[i] = (SeatView){seat->score, seat->wins, seat->occupant, seat->ready};
    }
    for (uint32_t i = 0; i < spec->mode->max_balls; i++) {
        const Ball *ball = &world->balls[i];
        PhysBodyState state = ball_state(world, i);
        view->balls[i] = (BallView){ball->body.value, ball->owner, state.position, state.velocity};
    }
    for (uint32_t i = 0; i < world->table->mover_count; i++) {
        PhysBodyState state = mover_state(world, i);
        view->movers[i] = (MoverView){state.position, state.angle,
                                      (float)world->movers[i].ticks / FULL_CHARGE_TICKS};
    }
    memcpy(view->lamps, world->lamps, world->table->lamp_count * sizeof(Lamp));
    if (spec->mode->describe != NULL) {
        spec->mode->describe(world, &view->standing);
    }
}

static PhysVec between(PhysVec from, PhysVec to, float share)
{
    return phys_add_scaled(from, phys_sub(to, from), share);
}

void view_blend(View *view, const View *next, float share)
{
    for (int i = 0; i < MAX_BALLS; i++) {
        if (view->balls[i].id == next->balls[i].id) {
            view->balls[i].position =
                between(view->balls[i].position, next->balls[i].position, share);
        }
    }
    for (int i = 0; i < MAX_MOVERS; i++) {
        view->movers[i].position =
            between(view->movers[i].position, next->movers[i].position, share);
        view->movers[i].angle += (next->movers[i].angle - view->movers[i].angle) * share;
    }
}

void view_take_verdict(View *predicted, const View *confirmed)
{
    Standing *standing = &predicted->standing;
    if (standing->phase == PHASE_RESULT || confirmed->standing.phase == PHASE_RESULT) {
        *standing = confirmed->standing;
    }
    standing->turn = confirmed->standing.turn;
    memcpy(standing->seats, confirmed->standing.seats, sizeof standing->seats);
}
