/* What a room hands to storage, and when: replay segments while a match is played, a checkpoint as
 * often, and each result. */
#pragma once

#include "server/lobby/room.h"

void room_recorder_before_step(Room *room);
void room_recorder_after_step(Room *room, const TickInputs *inputs);

/* Call it at the end of each tick, in a pause too. */
void room_recorder_after_tick(Room *room);

/* For a change that must not wait for the next routine checkpoint, such as the start of a match. */
void room_recorder_save_now(Room *room);

/* Ends the replay of the match that has just got its result, and stores that result. */
void room_recorder_save_result(Room *room);

/* For a room that closes for good. */
void room_recorder_close(Room *room);

/* For a room that will be restored. Nothing more is handed over after this. */
void room_recorder_suspend(Room *room);
