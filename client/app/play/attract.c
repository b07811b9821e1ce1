#include "client/app/play/attract.h"

#include "base/clock.h"
#include "base/memory.h"
#include "game/match.h"
#include "game/mode.h"

#include <sodium.h>

enum { UNSEEN_TICKS = TICKS_PER_SECOND };

static void step(Attract *attract, SeatCommand command)
{
    TickInputs inputs = {0};
    for (uint32_t seat = 0; seat < attract->player_count; seat++) {
        inputs.commands[seat] = (uint8_t)command;
        inputs.seats[seat] =
            autopilot_decide(&attract->pilots[seat], attract->world->table, seat, &attract->after);
    }
    Events events;
    match_step(attract->world, &inputs, &events);
    attract->before = attract->after;
    view_of_world(attract->world, &attract->after);
    Frame *frame = &attract->frame;
    for (uint32_t i = 0; i < events.count && frame->cue_count < MAX_FRAME_CUES; i++) {
        frame->cues[frame->cue_count++] =
            (Cue){++attract->last_cue_id, CUE_VERIFIED, true, attract->after.tick, events.items[i]};
    }
}

void attract_show(Attract *attract, const Table *table)
{
    if (attract->world != NULL && attract->world->table == table) {
        return;
    }
    attract_close(attract);
    uint32_t random = randombytes_random();
    attract->world =
        must_have(world_create(table, &(MatchSettings){random_next(&random), .is_warm_up = true}));
    attract->player_count = table->spec.mode->least_players > 1 ? table->spec.seat_count : 1;
    for (uint32_t seat = 0; seat < attract->player_count; seat++) {
        attract->pilots[seat] = autopilot_start(random_next(&random));
    }
    view_of_world(attract->world, &attract->after);
    step(attract, SEAT_JOIN);
    for (int i = 0; i < UNSEEN_TICKS; i++) {
        step(attract, SEAT_NO_COMMAND);
    }
    attract->frame = (Frame){.is_fresh = true};
}

void attract_close(Attract *attract)
{
    world_free(attract->world);
    attract->world = NULL;
}

void attract_update(Attract *attract, int64_t elapsed_us)
{
    elapsed_us = min_int(elapsed_us, 100 * MS_US);
    attract->now_us += elapsed_us;
    for (attract->unplayed_us += elapsed_us; attract->unplayed_us >= TICK_US;
         attract->unplayed_us -= TICK_US) {
        step(attract, SEAT_NO_COMMAND);
    }
}

void attract_frame(Attract *attract, Frame *frame)
{
    float fraction = (float)attract->unplayed_us / TICK_US;
    Frame *kept = &attract->frame;
    for (int i = 0; i < MAX_BALLS; i++) {
        bool is_cut = kept->view.balls[i].id != attract->before.balls[i].id;
        kept->timings[i] = (BallTiming){attract->before.tick, fraction, 0, is_cut};
    }
    kept->view = attract->before;
    view_blend(&kept->view, &attract->after, fraction);
    *frame = *kept;
    kept->cue_count = 0;
    kept->is_fresh = false;
}
