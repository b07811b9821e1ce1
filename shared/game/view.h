/* A view: what there is to draw at a moment. A renderer needs only views and the table. */
#pragma once

#include "game/world.h"

typedef struct BallView {
    uint32_t id; /* a ball that is served anew has another; 0 if none is in play */
    uint32_t owner;
    PhysVec position;
    PhysVec velocity;
    uint32_t hits; /* by players */
    float height;  /* 0 on the playfield, to 1 on a track */
} BallView;

typedef struct MoverView {
    PhysVec position;
    float angle;  /* of a flipper, from its rest */
    float charge; /* of a plunger, 0 to 1 */
} MoverView;

typedef enum Notice {
    NOTICE_NONE,
    NOTICE_LAUNCH,
    NOTICE_BALL_SAVE,
    NOTICE_MULTIBALL,
    NOTICE_DANGER,
    NOTICE_TILT,
    NOTICE_SHIELD,
    NOTICE_BONUS,
    NOTICE_EXTRA_BALL,
    NOTICE_COUNT,
} Notice;

typedef struct SeatView {
    uint32_t score;
    uint32_t wins;
    Occupant occupant;

    /* Zero in a mode that has no such thing. */
    uint32_t balls_left;
    uint32_t multiplier;
    Notice notice;
} SeatView;

/* The part of a view that is numbers and words. */
typedef struct Scoreboard {
    Phase phase;
    uint32_t phase_ticks;
    uint32_t pause_ticks;      /* left of the countdown after an interruption */
    uint32_t lineup;           /* changes whenever a score starts anew; until then none falls */
    uint32_t winner;           /* or NO_SEAT */
    uint32_t turn;             /* the seat that is playing, or NO_SEAT where all play at once */
    uint32_t time_limit_ticks; /* of the play phase, or 0 */
    uint32_t high_score;
    uint32_t hollow_balls; /* a bit for each ball that cannot score just now */
    uint32_t bounty;       /* what a goal against the sole leader is worth, or 0 */
    SeatView seats[MAX_SEATS];
} Scoreboard;

enum { MAX_PINBALL_SEATS = 4 };

/* Where a pinball player stands in the table's rules. Zeros in other modes. */
typedef struct MissionView {
    uint32_t mission; /* an index into Rules.missions, if the table has any */
    uint32_t step;
    uint32_t count;        /* of the step's hits */
    uint32_t seconds_left; /* until the step starts again, or 0 */
    uint32_t done;         /* a bit for each mission */
    uint32_t lit_shots;    /* all that is worth shooting */
    uint32_t jackpot;      /* its points while it is lit, or 0 */
    uint32_t skill_shot;   /* a bit for the shot while it is lit, or 0 */
} MissionView;

typedef struct View {
    Tick tick;
    Scoreboard scoreboard;
    MissionView missions[MAX_PINBALL_SEATS];
    BallView balls[MAX_BALLS];
    MoverView movers[MAX_MOVERS]; /* as in Table.movers */
    Lamp lamps[MAX_LAMPS];        /* as in Table.lamps */
} View;

void view_of_world(const World *world, View *view);

/* A bit for each seat but this one whose inputs come over the network, or may at any moment. */
uint32_t view_rivals(const Scoreboard *scoreboard, uint32_t seat);

/* Copies what the scoreboard says about one ball, for a ball that is drawn at another tick than the
 * rest of the view. */
void view_copy_ball_status(View *view, const View *source, uint32_t ball);

/* These interpolate: they move things `share` of the way, 0 to 1, to where they are in the next
 * tick. */
void view_blend(View *view, const View *next, float share);
BallView view_blend_ball(BallView ball, const BallView *next, float share);
MoverView view_blend_mover(MoverView mover, const MoverView *next, float share);

/* Gives a predicted scoreboard the scores and the result of a confirmed one. The countdown and the
 * start of play stay predicted, since they must agree with the ball. */
void view_apply_confirmed(Scoreboard *predicted, const Scoreboard *confirmed);
