/* What a room hands to the keeper, and when: takes while a match is played, a checkpoint as often,
 * and each result. */
#pragma once

#include "server/lobby/storage_hooks.h"

typedef struct Room Room;

/* Set the keeper, and the rest to zero. */
typedef struct Journal {
    const StorageHooks *storage;
    uint64_t recording;  /* 0 between matches */
    ReplaySegment *take; /* owned, or NULL */
    Match before;        /* the last step */
    uint32_t unsaved_ticks;
} Journal;

void journal_before_step(Room *room);
void journal_after_step(Room *room, const TickInputs *inputs);

/* For a room that closes for good. */
void journal_close(Room *room);

/* For a room that will be restored. It hands over nothing more. */
void journal_suspend(Room *room);
