/* Whatever a parser accepts is then used as the programs use it: played, recorded and drawn. */
#pragma once

#include "client/online/status.h"
#include "client/present/frame.h"
#include "proto/carom/messages.h"

/* A match some way into its play, with a person in each seat. The caller frees it. */
World *world_in_play(const Table *table, uint32_t ticks);

/* An export of a world on this table, with a checksum that is right. The caller frees its data. */
ByteWriter with_checksum(Bytes blob);

void exercise_world(World *world);
void exercise_table(const Table *table);
void exercise_frame(const Table *table, const Frame *frame, uint32_t seat, const Roster *roster,
                    const NetQuality *qualities);

/* Puts into words all that the screens say of a room and of its last result. */
void exercise_room_words(const ClientStatus *status);
