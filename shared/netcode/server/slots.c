#include "netcode/server/slots.h"

Slot *slots_create(const Authority *authority)
{
    const Simulation *simulation = &authority->simulation;
    Slot *slots =
        allocator_take(simulation->allocator, simulation->level.slot_count, sizeof *slots);
    for (uint32_t slot = 0; slots != NULL && slot < simulation->level.slot_count; slot++) {
        if (!input_queue_init(&slots[slot].queue, simulation->game, simulation->allocator)) {
            slots_destroy(slots, authority);
            return NULL;
        }
        if (slot_is_in(authority->now.presence.occupied, slot)) {
            slots[slot].scheduled = (ScheduledChange){NET_SLOT_LEFT, authority->now.tick};
        }
    }
    return slots;
}

void slots_destroy(Slot *slots, const Authority *authority)
{
    const Simulation *simulation = &authority->simulation;
    for (uint32_t slot = 0; slots != NULL && slot < simulation->level.slot_count; slot++) {
        input_queue_release(&slots[slot].queue, simulation->allocator);
    }
    allocator_release(simulation->allocator, slots);
}

void slot_assign(Slot *slots, uint32_t slot, NetMember *member, bool is_newcomer,
                 const Authority *authority)
{
    NetTick now = authority->now.tick;
    slots[slot].member = member;
    input_queue_restart(&slots[slot].queue, now,
                        is_newcomer ? authority->simulation.game->idle_input
                                    : input_ring_input(&authority->inputs, now - 1, slot));
}

/* Going away and coming back are not scheduled, since nobody can foresee them. */
static NetSlotChange follow_silence(const InputQueue *queue, bool is_away)
{
    if (input_queue_is_silent(queue) == is_away) {
        return NET_SLOT_UNCHANGED;
    }
    return is_away ? NET_SLOT_BACK : NET_SLOT_AWAY;
}

void slot_play(Slot *slots, uint32_t slot, Authority *authority)
{
    NetTick now = authority->now.tick;
    InputRing *inputs = &authority->inputs;
    Slot *played = &slots[slot];
    NetSlotChange change = NET_SLOT_UNCHANGED;
    if (played->member != NULL) {
        memcpy(input_ring_input(inputs, now, slot), input_queue_play(&played->queue, now),
               inputs->input_size);
        change = follow_silence(&played->queue, slot_is_in(authority->now.presence.away, slot));
    }
    if (played->scheduled.change != NET_SLOT_UNCHANGED) {
        bool is_due = played->scheduled.tick == now;
        change = is_due ? played->scheduled.change : NET_SLOT_UNCHANGED;
        played->scheduled = is_due ? (ScheduledChange){0} : played->scheduled;
    }
    input_ring_changes(inputs, now)[slot] = (uint8_t)change;
}
