#include "netcode/server/input_queue.h"

bool input_queue_init(InputQueue *queue, const GameSpec *game, const NetAllocator *allocator)
{
    *queue = (InputQueue){.game = game,
                          .ticks = allocator_take(allocator, game->ring_ticks, sizeof(NetTick))};
    return queue->ticks != NULL &&
           input_ring_init(&queue->inputs, allocator, game, 1, game->ring_ticks);
}

void input_queue_release(InputQueue *queue, const NetAllocator *allocator)
{
    input_ring_release(&queue->inputs, allocator);
    allocator_release(allocator, queue->ticks);
}

static NetTick *tick_entry(const InputQueue *queue, NetTick tick)
{
    return &queue->ticks[tick & (queue->inputs.capacity - 1)];
}

static void renew_latest(InputQueue *queue, const void *input)
{
    memcpy(queue->latest, input, queue->inputs.input_size);
    queue->quiet_ticks = 0;
}

void input_queue_restart(InputQueue *queue, NetTick now, const void *held)
{
    queue->received_until = now;
    queue->has_received = false;
    queue->margin = (Margin){0};
    renew_latest(queue, held);
    /* An empty entry holds a tick that belongs in another. */
    for (NetTick tick = 0; tick < queue->inputs.capacity; tick++) {
        queue->ticks[tick] = tick + 1;
    }
}

static void note_margin(InputQueue *queue, NetTick tick, NetTick now, int64_t wait_us)
{
    int32_t ms = (int32_t)((wait_us + tick_distance(now, tick) * queue->game->tick_us) / MS_US);
    if (!queue->margin.is_known || ms < queue->margin.ms) {
        queue->margin = (Margin){true, tick, ms};
    }
}

void input_queue_receive(InputQueue *queue, const InputPacket *packet, const InputRing *received,
                         NetTick now, int64_t wait_us)
{
    for (uint32_t i = 0; i < packet->count; i++) {
        NetTick tick = packet->acknowledged + packet->skipped + i;
        if (tick_precedes(tick, queue->received_until)) {
            continue;
        }
        queue->received_until = tick + 1;
        queue->has_received = true;
        note_margin(queue, tick, now, wait_us);
        const uint8_t *input = input_ring_row(received, tick);
        if (tick_precedes(tick, now)) {
            renew_latest(queue, input);
        } else {
            *tick_entry(queue, tick) = tick;
            memcpy(input_ring_row(&queue->inputs, tick), input, queue->inputs.input_size);
        }
    }
}

bool input_queue_came_in_time(const InputQueue *queue, NetTick tick)
{
    return *tick_entry(queue, tick) == tick;
}

const void *input_queue_play(InputQueue *queue, NetTick now)
{
    if (input_queue_came_in_time(queue, now)) {
        renew_latest(queue, input_ring_row(&queue->inputs, now));
    } else if (!input_queue_is_silent(queue)) {
        queue->quiet_ticks++;
    }
    return queue->latest;
}

bool input_queue_is_silent(const InputQueue *queue)
{
    return queue->quiet_ticks == queue->game->def.ticks_per_second;
}

void input_queue_silence(InputQueue *queue)
{
    queue->quiet_ticks = queue->game->def.ticks_per_second;
}

Margin input_queue_take_margin(InputQueue *queue)
{
    Margin margin = queue->margin;
    queue->margin = (Margin){0};
    return margin;
}
