#include "netcode/server/input_queue.h"

#include "base/clock.h"

enum { DRY_TICKS = TICKS_PER_SECOND };

void input_queue_start(InputQueue *queue, Tick now, Input held)
{
    *queue = (InputQueue){.received_until = now, .latest = held};
    /* An empty slot holds a tick that belongs in another. */
    for (Tick slot = 0; slot < INPUT_QUEUE_TICKS; slot++) {
        queue->slots[slot].tick = slot + 1;
    }
}

static void note_margin(InputQueue *queue, Tick tick, Tick now, int64_t wait_us)
{
    int32_t ms = (int32_t)((wait_us + (int64_t)ticks_between(now, tick) * TICK_US) / MS_US);
    if (!queue->margin.is_known || ms < queue->margin.ms) {
        queue->margin = (Margin){true, tick, ms};
    }
}

void input_queue_receive(InputQueue *queue, const InputPacket *packet, Tick now, int64_t wait_us)
{
    for (uint32_t i = 0; i < packet->count; i++) {
        Tick tick = packet->first + i;
        if (tick_is_before(tick, queue->received_until)) {
            continue;
        }
        queue->received_until = tick + 1;
        note_margin(queue, tick, now, wait_us);
        if (tick_is_before(tick, now)) {
            queue->latest = packet->inputs[i];
            queue->quiet_ticks = 0;
        } else {
            queue->slots[tick % INPUT_QUEUE_TICKS] = (QueuedInput){tick, packet->inputs[i]};
        }
    }
}

bool input_queue_came_in_time(const InputQueue *queue, Tick tick)
{
    return queue->slots[tick % INPUT_QUEUE_TICKS].tick == tick;
}

Input input_queue_play(InputQueue *queue, Tick now)
{
    if (input_queue_came_in_time(queue, now)) {
        queue->latest = queue->slots[now % INPUT_QUEUE_TICKS].input;
        queue->quiet_ticks = 0;
    } else if (!input_queue_is_dry(queue)) {
        queue->quiet_ticks++;
    }
    return queue->latest;
}

bool input_queue_is_dry(const InputQueue *queue)
{
    return queue->quiet_ticks == DRY_TICKS;
}

void input_queue_dry_up(InputQueue *queue)
{
    queue->quiet_ticks = DRY_TICKS;
}

Margin input_queue_take_margin(InputQueue *queue)
{
    Margin margin = queue->margin;
    queue->margin = (Margin){0};
    return margin;
}
