/* A room's slots: who has each, the inputs that wait for it, and its next change. */
#pragma once

#include "netcode/server/authority.h"
#include "netcode/server/input_queue.h"

typedef struct Slot {
    NetMember *member; /* borrowed, or NULL */
    ScheduledChange scheduled;
    InputQueue queue;
} Slot;

/* A free slot for each of the level's. One that the authority counts as occupied has NET_SLOT_LEFT
 * scheduled for the first step. NULL without memory. */
Slot *slots_create(const Authority *authority);

/* NULL is allowed. */
void slots_destroy(Slot *slots, const Authority *authority);

/* Gives the slot to a member, with an empty queue. It schedules no change. Until their first input,
 * a newcomer plays the idle one, and anyone else the slot's last. */
void slot_assign(Slot *slots, uint32_t slot, NetMember *member, bool is_newcomer,
                 const Authority *authority);

/* Fills in the authority's next row with the slot's input and change. */
void slot_play(Slot *slots, uint32_t slot, Authority *authority);
