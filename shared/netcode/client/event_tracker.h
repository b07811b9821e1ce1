/* Turns the history's events, which every rollback makes anew, into cues that are each told once.
 */
#pragma once

#include "client/present/frame.h"
#include "netcode/client/rollback.h"

enum {
    SAME_EVENT_TICKS = 2, /* an event that a rollback moves by no more is still the same */
    STALE_TICKS = 8,      /* one that its ball has passed by more is not worth a sound */
    MAX_KEPT_CUES = 128,
};

/* Zero is empty. */
typedef struct CueSheet {
    Cue told[MAX_KEPT_CUES];
    uint32_t count;
    uint32_t last_id;
} CueSheet;

/* Adds to the frame the fate of earlier predictions, and the hits that its balls have reached. */
void cue_sheet_tell_hits(CueSheet *sheet, const Predictor *predictor, Tick verified, Frame *frame);

/* Adds the goals, drains and wins of the verified ticks after `from`, up to `to`. */
void cue_sheet_tell_verdicts(CueSheet *sheet, const Predictor *predictor, Tick from, Tick to,
                             Frame *frame);
