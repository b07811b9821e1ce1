#include "netcode/client/input_history.h"

#include "base/scalar.h"

/* The ticks that the server played before the player could decide on them are never sent. */
static void catch_up_own(Timeline *timeline)
{
    if (tick_is_before(timeline->own_until, timeline->confirmed_until)) {
        timeline->own_until = timeline->confirmed_until;
    }
}

void timeline_skip_to(Timeline *timeline, Tick tick, const TickInputs *latest)
{
    timeline->confirmed_until = tick;
    timeline->confirmed[(tick - 1) % TIMELINE_TICKS] = *latest;
    memset(timeline->schedule, 0, sizeof timeline->schedule);
    catch_up_own(timeline);
}

void timeline_start(Timeline *timeline, StreamShape shape, Tick tick, const TickInputs *latest)
{
    timeline->shape = shape;
    timeline->own_until = tick;
    timeline_skip_to(timeline, tick, latest);
}

void timeline_confirm(Timeline *timeline, const ConfirmPacket *packet)
{
    uint32_t known = timeline->confirmed_until - packet->first;
    if (known > packet->count) {
        return; /* overtaken on the way, so its schedule is stale too */
    }
    for (uint32_t i = known; i < packet->count; i++) {
        uint32_t slot = (packet->first + i) % TIMELINE_TICKS;
        timeline->confirmed[slot] = packet->ticks[i];
        if (timeline->shape.seat != NO_SEAT && !packet->substituted[i]) {
            timeline->confirmed[slot].seats[timeline->shape.seat] = timeline->own[slot];
        }
    }
    timeline->confirmed_until = packet->first + packet->count;
    memcpy(timeline->schedule, packet->schedule, sizeof timeline->schedule);
    catch_up_own(timeline);
}

void timeline_add_own(Timeline *timeline, Input input)
{
    timeline->own[timeline->own_until++ % TIMELINE_TICKS] = input;
}

TickInputs timeline_best_guess(const Timeline *timeline, Tick tick)
{
    if (tick_is_before(tick, timeline->confirmed_until)) {
        return timeline->confirmed[tick % TIMELINE_TICKS];
    }
    TickInputs guess = timeline->confirmed[(timeline->confirmed_until - 1) % TIMELINE_TICKS];
    guess.interrupts = 0;
    for (uint32_t seat = 0; seat < timeline->shape.seat_count; seat++) {
        const Scheduled *change = &timeline->schedule[seat];
        guess.commands[seat] = (uint8_t)(change->tick == tick ? change->command : SEAT_NO_COMMAND);
    }
    if (timeline->shape.seat != NO_SEAT) {
        guess.seats[timeline->shape.seat] = timeline->own[tick % TIMELINE_TICKS];
    }
    return guess;
}

void timeline_fill_packet(const Timeline *timeline, InputPacket *packet)
{
    packet->first = timeline->confirmed_until;
    packet->count = (uint32_t)min_int(timeline->own_until - packet->first, MAX_PACKET_TICKS);
    for (uint32_t i = 0; i < packet->count; i++) {
        packet->inputs[i] = timeline->own[(packet->first + i) % TIMELINE_TICKS];
    }
}
