#include "game/view.h"

#include "game/carry.h"

void view_of_world(const World *world, View *view)
{
    const Match *match = world->match;
    const TableSpec *spec = &world->table->spec;
    *view = (View){
        .tick = match->tick,
        .scoreboard = {.phase = match->phase,
                       .phase_ticks = match->phase_ticks,
                       .pause_ticks = match->pause_ticks,
                       .lineup = match->lineup,
                       .winner = match->winner,
                       .turn = NO_SEAT,
                       .high_score = match->high_score},
    };
    for (uint32_t i = 0; i < spec->seat_count; i++) {
        const Seat *seat = &world->seats[i];
        view->scoreboard.seats[i] = (SeatView){seat->score, seat->wins, seat->occupant};
    }
    for (uint32_t i = 0; i < spec->mode->max_balls; i++) {
        const Ball *ball = &world->balls[i];
        PhysBodyState state = ball_state(world, i);
        view->balls[i] = (BallView){ball->body.value, ball->owner, state.position,
                                    state.velocity,   ball->hits,  ball_height(world, i)};
    }
    for (uint32_t i = 0; i < world->table->mover_count; i++) {
        PhysBodyState state = mover_state(world, i);
        view->movers[i] = (MoverView){state.position, state.angle,
                                      (float)world->movers[i].ticks / FULL_CHARGE_TICKS};
    }
    memcpy(view->lamps, world->lamps, world->table->lamp_count * sizeof(Lamp));
    if (spec->mode->describe != NULL) {
        spec->mode->describe(world, view);
    }
}

uint32_t view_rivals(const Scoreboard *scoreboard, uint32_t seat)
{
    uint32_t rivals = 0;
    for (uint32_t other = 0; other < MAX_SEATS; other++) {
        if (other != seat && occupant_is_person(scoreboard->seats[other].occupant)) {
            rivals |= 1U << other;
        }
    }
    return rivals;
}

void view_copy_ball_status(View *view, const View *source, uint32_t ball)
{
    uint32_t bit = 1U << ball;
    view->scoreboard.hollow_balls =
        (view->scoreboard.hollow_balls & ~bit) | (source->scoreboard.hollow_balls & bit);
}

static PhysVec between(PhysVec from, PhysVec to, float share)
{
    return phys_add_scaled(from, phys_sub(to, from), share);
}

BallView view_blend_ball(BallView ball, const BallView *next, float share)
{
    if (ball.id == next->id) {
        ball.position = between(ball.position, next->position, share);
        ball.height += (next->height - ball.height) * share;
    }
    return ball;
}

MoverView view_blend_mover(MoverView mover, const MoverView *next, float share)
{
    mover.position = between(mover.position, next->position, share);
    mover.angle += (next->angle - mover.angle) * share;
    return mover;
}

void view_blend(View *view, const View *next, float share)
{
    for (int i = 0; i < MAX_BALLS; i++) {
        view->balls[i] = view_blend_ball(view->balls[i], &next->balls[i], share);
    }
    for (int i = 0; i < MAX_MOVERS; i++) {
        view->movers[i] = view_blend_mover(view->movers[i], &next->movers[i], share);
    }
}

void view_apply_confirmed(Scoreboard *predicted, const Scoreboard *confirmed)
{
    if (predicted->phase == PHASE_RESULT || confirmed->phase == PHASE_RESULT) {
        *predicted = *confirmed;
    }
    predicted->lineup = confirmed->lineup;
    predicted->turn = confirmed->turn;
    memcpy(predicted->seats, confirmed->seats, sizeof predicted->seats);
}
