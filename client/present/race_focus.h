/* In a race a frame has every seat's copy of the table, of which one is shown. */
#pragma once

#include "client/present/frame.h"

/* Zeros are ready for use. */
typedef struct RaceFocus {
    uint32_t seat;
    Tick chosen_at;
} RaceFocus;

/* Shows `own_seat`, or for NO_SEAT the leader, though not so often that the picture flickers. It
 * removes the other copies' cues from the frame, and puts their flippers at rest. Outside a race it
 * does nothing. */
void race_focus_update(RaceFocus *focus, const Table *table, uint32_t own_seat, Frame *frame);
