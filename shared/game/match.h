/* The simulation's one step, and the course that every match takes: countdown, play, result. A
 * world stays at its result; the next match is a new world. */
#pragma once

#include "game/events.h"
#include "game/progress.h"
#include "game/view.h"

enum {
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    /* Whoever leads then has won, so that even a cradled ball cannot keep a match going. */
    LONGEST_MATCH_TICKS = 90 * 60 * TICKS_PER_SECOND,
};

typedef struct MatchSettings {
    uint32_t seed;
    uint32_t score_limit; /* 0 for the table's own */
    Tick first_tick;
    int32_t bot_level; /* -1 easy, 0 normal, 1 hard */
    uint32_t high_score;
    uint32_t bot_count; /* beside the people; there are more if the mode needs them */
    uint32_t number;
    /* A warm-up has no countdown and no result, and starts again where a match would end. People
     * come and go in it as they like. */
    bool is_warm_up;
    uint32_t people; /* a bit for each seat that a person has from the start */
    uint32_t wins[MAX_SEATS];
} MatchSettings;

/* A world whose match is about to start, with as many bots as its mode needs. The table must
 * outlive the world. NULL if there is no memory. */
World *world_create(const Table *table, const MatchSettings *settings);

/* Advances the world by a tick. It reads no clock, allocates nothing and cannot fail. */
void match_step(World *world, const TickInputs *inputs, Events *events);

MatchProgress match_progress(const World *world);

/* Makes a new world go on from the progress of a match that another simulation was playing, with a
 * fresh serve. The phase, the occupants and the winner must be valid. */
void match_resume(World *world, const MatchProgress *progress);

/* For modes: takes the balls out of play and shows the result. */
void match_finish(World *world, uint32_t winner, Events *events);

/* For modes: the room's score limit if there is one, or else the table's. */
uint32_t match_score_limit(const World *world, float table_limit);

/* Whether a person can take a seat in the play that is going on, without its starting again. */
bool match_takes_latecomers(const World *world);

/* The number of seats that a person or a bot has. */
uint32_t match_player_count(const World *world);

/* The seat with the highest score, or NO_SEAT if the lead is shared. */
uint32_t match_sole_leader(const World *world);

/* A score stops at the largest that it can hold. */
void match_award(World *world, uint32_t seat, uint32_t points);
