/* A frame: all that a renderer is given. */
#pragma once

#include "game/events.h"
#include "game/view.h"

enum { MAX_FRAME_CUES = 64 };

typedef enum CueState {
    CUE_PREDICTED, /* a later frame will have it again, verified or cancelled */
    CUE_VERIFIED,
    CUE_CANCELLED,
} CueState;

/* An event, in the frame in which its ball is drawn reaching it. A goal, a drain or a win is never
 * predicted. */
typedef struct Cue {
    uint32_t id; /* the same however often the event is simulated */
    CueState state;
    bool is_first; /* of the frames that have it: the one for a sound or a spark */
    Tick tick;
    Event event;
} Cue;

/* When and how a ball is drawn. */
typedef struct BallTiming {
    Tick tick;
    float fraction;  /* of the way to the next */
    float lag_ticks; /* behind the predicted present */
    bool is_cut;     /* it did not get here from where it was, so no trail should join the two */
} BallTiming;

typedef struct Frame {
    /* Each thing in it is at its own time. The tick is the predicted present, and the scores and
     * the result are verified ones. */
    View view;
    BallTiming timings[MAX_BALLS];
    bool is_fresh; /* the clock was set anew, by a seat, a connection or an interruption */
    uint32_t cue_count;
    Cue cues[MAX_FRAME_CUES];
} Frame;
