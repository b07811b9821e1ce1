/* What the renderer is given. */
#include "tests/sim/fixture.h"

#include "client/present/error_smoothing.h"
#include "game/paddle.h"
#include "tests/sim/invariants.h"

TestSuite(drawing, .init = open_sim, .fini = close_sim);

Test(drawing, an_input_moves_the_own_paddle_on_the_next_tick_at_200_ms)
{
    Player *player = sim_add(sim, &(NetConditions){.rtt_ms = 200});
    player->holds_still = true;
    player->held.axis = AXIS_CENTER;
    sim_run(sim, 5);
    float before = sim_view(player).movers[0].position.y;
    player->held.axis = 0;
    sim_run(sim, 0.018);
    cr_assert_lt(sim_view(player).movers[0].position.y, before);
}

Test(drawing, an_input_delay_holds_the_own_paddle_back_and_shortens_the_lag_by_as_much)
{
    Player *delayed = sim_add(sim, &(NetConditions){.rtt_ms = 200});
    Player *rival = sim_add(sim, &(NetConditions){.rtt_ms = 200});
    delayed->config.input_delay_ticks = MAX_INPUT_DELAY_TICKS;
    float most_lag[2] = {0};
    sim_run(sim, 10);
    for (int frame = 0; frame < 900; frame++) {
        sim_run(sim, 0.017);
        most_lag[0] = fmaxf(most_lag[0], delayed->frame.timings[0].lag_ticks);
        most_lag[1] = fmaxf(most_lag[1], rival->frame.timings[0].lag_ticks);
    }
    assert_near(most_lag[1] - most_lag[0], MAX_INPUT_DELAY_TICKS, 1);

    uint32_t seat = status_of(delayed)->seat;
    delayed->holds_still = true;
    delayed->held.axis = AXIS_CENTER;
    sim_run(sim, 1);
    float before = sim_view(delayed).movers[seat].position.y;
    delayed->held.axis = 0;
    sim_run(sim, 3.5 / TICKS_PER_SECOND);
    cr_assert_eq(sim_view(delayed).movers[seat].position.y, before);
    sim_run(sim, 2.5 / TICKS_PER_SECOND);
    cr_assert_lt(sim_view(delayed).movers[seat].position.y, before);
}

Test(drawing, a_shown_score_is_never_taken_back_and_time_never_runs_backwards)
{
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    Player *player = add_at("gauntlet", &(NetConditions){200, 20, 5, 0});
    add_at("gauntlet", &(NetConditions){200, 20, 5, 0});
    sim_run(sim, 3);
    View last = sim_view(player);
    for (int frame = 0; frame < 12000; frame++) {
        sim_run(sim, 0.01);
        View view = sim_view(player);
        require(view.tick >= last.tick &&
                    view.scoreboard.seats[0].score >= last.scoreboard.seats[0].score &&
                    view.scoreboard.seats[1].score >= last.scoreboard.seats[1].score,
                "frame %d", frame);
        last = view;
    }
    cr_assert_gt(last.scoreboard.seats[0].score + last.scoreboard.seats[1].score, 5);
}

/* Of the first player, by kind. */
typedef struct Observed {
    uint32_t told[EVENT_KIND_COUNT], verified[EVENT_KIND_COUNT], cancelled[EVENT_KIND_COUNT];
    uint32_t happened[EVENT_KIND_COUNT];
    uint32_t dark_strikes, early_flashes;
    uint32_t wall_crossings;
    float farthest_step;
    float least_rate, most_rate; /* of a ball's time, beyond which a frame is uneven */
    uint32_t moving_frames, slow_frames, fast_frames;
    float farthest_from_hit; /* of a paddle, as drawn, from a ball that it is drawn hitting */
} Observed;

static Observed observed;

static void note_lamps(const Player *player)
{
    const Table *table = status_of(player)->table;
    const Frame *frame = &player->frame;
    bool is_struck[MAX_LAMPS] = {0};
    for (const Cue *cue = frame->cues; cue < frame->cues + frame->cue_count; cue++) {
        if (cue->is_first && cue->event.kind == EVENT_STRIKE) {
            uint32_t lamp = table->spec.elements[cue->event.element].lamp;
            is_struck[lamp] = true;
            observed.dark_strikes += frame->view.lamps[lamp].flash_ticks == 0;
        }
    }
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        observed.early_flashes += table->spec.elements[table->lamps[i]].kind == ELEMENT_BUMPER &&
                                  !is_struck[i] &&
                                  frame->view.lamps[i].flash_ticks > FLASH_TICKS / 2 &&
                                  player->previous_frame.view.lamps[i].flash_ticks == 0;
    }
}

static void note_rate(const Player *player, int ball)
{
    const BallTiming *from = &player->previous_frame.timings[ball];
    const BallTiming *to = &player->frame.timings[ball];
    float ticks = (float)ticks_between(from->tick, to->tick) + to->fraction - from->fraction;
    float rate = ticks * TICK_US / (float)(player->drawn_us - player->previously_drawn_us);
    if (phys_length(player->frame.view.balls[ball].velocity) > 30) {
        observed.moving_frames++;
        observed.slow_frames += rate < observed.least_rate;
        observed.fast_frames += rate > observed.most_rate;
    }
}

static void note_touch(const Player *player, const Event *touch)
{
    const View *view = &player->frame.view;
    float aside = view->movers[touch->seat].position.y - view->balls[touch->ball].position.y;
    observed.farthest_from_hit = fmaxf(observed.farthest_from_hit, fabsf(aside));
}

static void note_frame(void *context, const Player *player)
{
    (void)context;
    const Frame *frame = &player->frame;
    if (player != sim->players[0] || frame->is_fresh) {
        return;
    }
    for (const Cue *cue = frame->cues; cue < frame->cues + frame->cue_count; cue++) {
        observed.told[cue->event.kind] += cue->is_first;
        observed.verified[cue->event.kind] += cue->state == CUE_VERIFIED;
        observed.cancelled[cue->event.kind] += cue->state == CUE_CANCELLED;
        if (cue->is_first && cue->event.kind == EVENT_BALL_TOUCH) {
            note_touch(player, &cue->event);
        }
    }
    for (int i = 0; i < MAX_BALLS; i++) {
        const BallView *from = &player->previous_frame.view.balls[i];
        const BallView *to = &frame->view.balls[i];
        if (to->id == from->id) {
            note_rate(player, i);
            observed.wall_crossings +=
                crosses_a_wall(status_of(player)->table, from->position, to->position);
            observed.farthest_step =
                fmaxf(observed.farthest_step, phys_length(phys_sub(to->position, from->position)));
        }
    }
    note_lamps(player);
}

static void note_events(void *context, const Player *player, const Events *events)
{
    (void)context;
    for (uint32_t i = 0; player == sim->players[0] && i < events->count; i++) {
        observed.happened[events->items[i].kind]++;
    }
}

/* In a fresh simulation, up to the countdown. Returns the first player. */
static Player *seat_players(const char *table, uint32_t count, NetConditions conditions,
                            bool is_plain)
{
    close_sim();
    open_sim();
    observed = (Observed){0};
    for (uint32_t i = 0; i < count; i++) {
        add_at(table, &conditions)->config.is_plain_rollback = is_plain;
    }
    sim_run(sim, 2.5);
    sim->watcher = (SimWatcher){NULL, note_frame, note_events};
    return sim->players[0];
}

static double phantom_share(const char *table, uint32_t count, NetConditions conditions,
                            bool is_plain)
{
    seat_players(table, count, conditions, is_plain);
    sim_run(sim, count > 2 ? 15 : 120);
    uint64_t plays = 0;
    uint64_t phantoms = 0;
    for (uint32_t i = 0; i < count; i++) {
        plays += sim->players[i]->mispredictions.rival_plays;
        phantoms += sim->players[i]->mispredictions.phantoms;
    }
    cr_assert(plays > 40 && (is_plain || observed.wall_crossings == 0), "%s", table);
    return (double)phantoms / (double)plays;
}

static const NetConditions far = {.rtt_ms = 200};
static const NetConditions far_and_bad = {200, 10, 5, 0};

Test(drawing, at_200_ms_two_players_see_no_phantoms_where_plain_rollback_shows_many, LONG_TEST)
{
    static const char *const tables[] = {"classic", "ridge", "starlight"};
    cr_assert_eq(phantom_share("classic", 2, far, false), 0);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        cr_assert_leq(phantom_share(tables[i], 2, far_and_bad, false), 0.01, "%s", tables[i]);
        cr_assert_gt(phantom_share(tables[i], 2, far_and_bad, true), 0.05, "%s", tables[i]);
    }
}

Test(drawing, and_eight_see_under_a_fifth_as_many, LONG_TEST)
{
    double plain = phantom_share("octagon", MAX_SEATS, far_and_bad, true);
    cr_assert_gt(plain, 0.15);
    cr_assert_lt(phantom_share("octagon", MAX_SEATS, far_and_bad, false), plain / 5);
}

Test(drawing, at_200_ms_a_ball_keeps_near_its_speed_in_99_frames_of_100)
{
    static const struct {
        const char *table;
        uint32_t players;
        float least_rate, most_rate;
        double seconds;
    } rooms[] = {{"classic", 2, 0.8f, 1.25f, 100},
                 {"ridge", 2, 0.65f, 1.5f, 40},
                 {"octagon", MAX_SEATS, 0.65f, 1.5f, 15}};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        seat_players(rooms[i].table, rooms[i].players, far_and_bad, false);
        observed.least_rate = rooms[i].least_rate;
        observed.most_rate = rooms[i].most_rate;
        sim_run(sim, rooms[i].seconds);
        uint32_t most = observed.moving_frames / 100;
        cr_assert(most > 10 && observed.slow_frames <= most && observed.fast_frames <= most,
                  "%s: %u slow and %u fast of %u", rooms[i].table, observed.slow_frames,
                  observed.fast_frames, observed.moving_frames);
    }
}

Test(drawing, a_rivals_paddle_is_drawn_where_it_meets_the_ball)
{
    const Table *table = status_of(seat_players("classic", 2, far_and_bad, false))->table;
    sim_run(sim, 90);
    cr_assert_gt(observed.told[EVENT_BALL_TOUCH], 30);
    cr_assert_lt(observed.farthest_from_hit,
                 mover_element(table, 0)->length / 2 + 3 * table->spec.ball_radius);
}

Test(drawing, against_bots_everything_is_at_the_present)
{
    Player *player = seat_players("octagon", 1, far, false);
    for (int frame = 0; frame < 1000; frame++) {
        sim_run(sim, 0.017);
        for (int i = 0; i < MAX_BALLS; i++) {
            require(player->frame.timings[i].lag_ticks == 0, "frame %d", frame);
        }
    }
    cr_assert(observed.told[EVENT_BALL_TOUCH] > 0 && player->mispredictions.rival_plays == 0);
}

/* Waits in a corner, and lunges when the ball is just so near: sometimes in time, sometimes not. */
static void defend_at_the_last_moment(Player *defender, double seconds)
{
    const Table *table = catalog_find(&sim->catalog, "", "classic");
    const Element *paddle = mover_element(table, status_of(defender)->seat);
    defender->holds_still = true;
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        sim_run(sim, 1.0 / TICKS_PER_SECOND);
        const BallView *ball = &defender->frame.view.balls[0];
        Forecast forecast = paddle_forecast(table, paddle, ball->position, ball->velocity);
        float aside = forecast.place.y < 300 ? 150 : -150;
        forecast.place.y +=
            forecast.seconds * TICKS_PER_SECOND < (float)(4 + tick / 200 % 6) ? 0 : aside;
        defender->held.axis = paddle_axis_for(paddle, forecast.place);
    }
}

Test(drawing, a_save_on_the_last_tick_at_150_ms_is_neither_shown_nor_heard_as_a_goal)
{
    for (int is_plain = 0; is_plain < 2; is_plain++) {
        Player *attacker = seat_players("classic", 2, (NetConditions){.rtt_ms = 150}, is_plain);
        defend_at_the_last_moment(sim->players[1], 120);
        run_until(phys_length(attacker->frame.view.balls[0].velocity) > 0, 15);
        cr_assert(status_of(sim->players[1])->touches > 10 && observed.happened[EVENT_SCORE] > 3);
        cr_assert_eq(observed.told[EVENT_SCORE], observed.happened[EVENT_SCORE]);
        cr_assert_eq(attacker->mispredictions.phantoms > 10, is_plain);
        cr_assert_eq(attacker->mispredictions.phantoms == 0, !is_plain);
    }
}

Test(drawing, each_hit_is_told_once_however_often_it_is_simulated)
{
    Player *player = seat_players("classic", 2, far_and_bad, false);
    sim_run(sim, 120);
    cr_assert(stats_of(player)->rollbacks > 3000 && observed.happened[EVENT_BOUNCE] > 30);
    for (EventKind kind = 0; kind <= EVENT_WIN; kind++) {
        /* A rattle in ticks running is one sound. */
        assert_near(observed.told[kind], observed.happened[kind], kind == EVENT_BOUNCE ? 3 : 1);
        cr_assert_eq(observed.cancelled[kind], 0);
    }
}

Test(drawing, a_hit_that_a_rollback_undoes_is_cancelled_and_every_other_verified)
{
    seat_players("classic", 2, far_and_bad, true);
    sim->players[1]->holds_still = true;
    for (int swing = 0; swing < 1200; swing++) {
        sim->players[1]->held.axis = (uint16_t)random_below(&sim->random, AXIS_MAX);
        sim_run(sim, 0.2);
    }
    uint32_t cancelled = observed.cancelled[EVENT_BALL_TOUCH] + observed.cancelled[EVENT_BOUNCE];
    cr_assert_gt(cancelled, 5);
    for (EventKind kind = 0; kind <= EVENT_WIN; kind++) {
        assert_near(observed.told[kind], observed.verified[kind] + observed.cancelled[kind], 1);
        cr_assert_leq(observed.verified[kind], observed.happened[kind]);
    }
}

Test(drawing, what_happened_during_a_freeze_is_not_sounded_afterwards)
{
    Player *player = seat_players("ridge", 2, far, false);
    run_until(observed.happened[EVENT_SERVE] > 0, 20);
    player->is_frozen = true;
    observed = (Observed){0};
    sim_run(sim, 1.8);
    player->is_frozen = false;
    sim_run(sim, 0.02);
    uint32_t happened = observed.happened[EVENT_BOUNCE] + observed.happened[EVENT_STRIKE];
    cr_assert(happened > 2 &&
              observed.told[EVENT_BOUNCE] + observed.told[EVENT_STRIKE] < happened / 2);
}

Test(drawing, a_struck_part_flashes_in_the_frame_in_which_the_ball_reaches_it)
{
    seat_players("ridge", 2, far, false);
    sim_run(sim, 120);
    cr_assert_gt(observed.told[EVENT_STRIKE], 30);
    cr_assert(observed.dark_strikes == 0 && observed.early_flashes == 0, "%u dark, %u early",
              observed.dark_strikes, observed.early_flashes);
}

Test(drawing, a_correction_is_faded_and_gone_in_about_100_ms)
{
    ErrorSmoothing fade = {0};
    cr_assert(smoothing_update(&fade, phys_vec(150, 0), phys_vec(0, 0), 1));
    assert_near(fade.offset.x, 120, 0.1);
    fade = (ErrorSmoothing){0};
    cr_assert(smoothing_update(&fade, phys_vec(100, 0), phys_vec(0, 0), 1));
    assert_near(fade.offset.x, 70, 0.1);
    for (int frame = 0; frame < 20; frame++) {
        smoothing_update(&fade, phys_vec(0, 0), phys_vec(0, 0), 0.25);
    }
    assert_near(fade.offset.x, 5.5, 1);

    /* Without the fade, a phantom here would make the ball jump by some 100 px. */
    Player *player = seat_players("classic", 2, (NetConditions){.rtt_ms = 150}, true);
    defend_at_the_last_moment(sim->players[1], 120);
    cr_assert(player->mispredictions.phantoms > 3 && observed.farthest_step < 50, "%g",
              (double)observed.farthest_step);
}
