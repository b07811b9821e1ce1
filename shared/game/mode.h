/* A mode: the rules of one game. Countdown, seats and result are common, in match.h.
 *
 * A mode's functions read nothing but the world and its table. They must cope with any state that
 * its field table allows, since a world can come from the network. */
#pragma once

#include "game/element.h"
#include "game/fields.h"

/* Tables and worlds are built on this interface, so it only names the types that it passes on. */
typedef struct Autopilot Autopilot;
typedef struct AutopilotSight AutopilotSight;
typedef struct Events Events;
typedef struct MatchProgress MatchProgress;
typedef struct Table Table;
typedef struct View View;
typedef struct Viewpoint Viewpoint;
typedef struct World World;

enum { MODE_NAME_SIZE = 16 };

#define KIND_BIT(name) (1U << ELEMENT_##name)
#define PLAIN_KINDS                                                                                \
    (KIND_BIT(WALL) | KIND_BIT(BOX) | KIND_BIT(PEG) | KIND_BIT(GATE) | KIND_BIT(BUMPER) |          \
     KIND_BIT(GOAL) | KIND_BIT(LABEL) | KIND_BIT(LINE) | KIND_BIT(RING))

/* A number that the mode takes from its table. */
typedef struct Tuning {
    const char *name;
    float low, high;
    bool is_whole;
    /* It is new in format 2, and is 0 unless the table gives it. These come last in the list. */
    bool is_optional;
} Tuning;

typedef struct Mode {
    const char *name;
    const char *pitch; /* a sentence or two, for someone who is choosing a mode */
    uint32_t min_seats, max_seats;
    uint32_t least_players; /* bots fill seats up to this many */
    uint32_t max_balls;
    /* Balls pass through each other, as they must where they are drawn at different times. */
    bool balls_pass;
    bool paddles_are_gates; /* a ball behind a paddle comes out through it */
    bool is_sideways;       /* its ends are left and right, for the bots' aim and for the camera */
    /* Each seat has its own balls, and its own copy of each part that moves or has a lamp. */
    bool plays_apart;
    bool has_rules; /* its tables may have missions; it then has no score limit */
    uint32_t kinds; /* a KIND_BIT for each kind of part that it uses, besides PLAIN_KINDS */
    const Tuning *tuning;
    uint32_t tuning_count;
    const FieldTable *state;
    /* What golden_match gives on the mode's first table. It changes whenever play does. */
    uint64_t golden_hash;

    /* These two check a table. They return what is wrong with a part or lacking for a seat, or
     * NULL. The first may be NULL. */
    const char *(*check_part)(const Table *table, const Element *part);
    const char *(*check_seat)(const Table *table, uint32_t seat);
    /* Sets up a new match. When it is called, scores are zero, no ball is in play, lamps are dark,
     * and the mode's state is zeroed. May be NULL. */
    void (*start_match)(World *world);
    /* Called when a person has taken a seat. If this is NULL, the match starts again instead. */
    void (*join)(World *world, uint32_t seat);
    /* Whether it is still early enough in a match for `join`. If this is NULL, it always is. */
    bool (*takes_latecomers)(const World *world);
    /* Sets `turn`, and each seat's `mode_value` and `can_set_high_score`. They are stored, so their
     * meaning must not change between releases. May be NULL. */
    void (*save_progress)(const World *world, MatchProgress *progress);
    /* Makes a match that has just been started go on from what `save_progress` set. The values come
     * from a file and can be anything. May be NULL. */
    void (*resume)(World *world, const MatchProgress *progress);
    /* The input of the bot in this seat, for the next tick. */
    Input (*bot)(const World *world, uint32_t seat);
    /* Has an autopilot work one of its seat's movers for a tick, by setting the pilot's
     * `input.axis` or `hold_ticks`. It is no part of the simulation. */
    void (*autopilot)(Autopilot *pilot, const Element *mover, const AutopilotSight *sight);
    /* Plays one tick, in any phase. Each Seat.input is still that of the tick before. */
    void (*step)(World *world, const Input inputs[], Events *events);
    /* Fills in the view's fields that only this mode knows. May be NULL. */
    void (*describe)(const World *world, View *view);
    /* The remoteness of a place, as viewpoint.h defines it. It is called only for a seated player
     * who has rivals, and is NULL with `plays_apart`. */
    float (*remoteness)(const Viewpoint *viewpoint, PhysVec place);
} Mode;

/* Only a game that can be played alone has high scores. */
static inline bool mode_has_high_scores(const Mode *mode)
{
    return mode->least_players == 1;
}
