/* A world: everything that changes in a match.
 *
 * It is two flat blocks with no pointers or padding, the rules and the physics. The World struct
 * only points into them. A snapshot is the blob [rules length: u32][rules][physics], and the rules
 * are
 *
 *     Match | Seat[] | Ball[] | Mover[] | the mode's own state
 */
#pragma once

#include "game/fields.h"
#include "game/table.h"

enum { MAX_BALLS = 8, MAX_SCORE_LIMIT = 999 };

typedef enum Phase { PHASE_COUNTDOWN, PHASE_PLAY, PHASE_RESULT } Phase;
typedef enum Occupant { OCCUPANT_BOT, OCCUPANT_PERSON } Occupant;

typedef struct Match {
    Tick tick; /* runs on from one match to the next */
    uint32_t random;
    uint32_t number;
    uint32_t phase_ticks; /* since the phase began */
    uint32_t score_limit; /* 0 for the table's own */
    uint16_t rescues;     /* balls served again because they were lost or stuck */
    uint8_t phase;
    uint8_t winner; /* or NO_SEAT */
} Match;

typedef struct Seat {
    uint32_t score;
    Input input;   /* the last one played */
    uint16_t wins; /* since its occupant sat down */
    uint8_t occupant;
    uint8_t ready; /* for the rematch */
} Seat;

/* All zeros when not in play. */
typedef struct Ball {
    PhysBodyId body;
    uint32_t owner; /* the seat that served or last hit it */
} Ball;

typedef struct Mover {
    PhysBodyId body;
} Mover;

typedef enum SectionId {
    SECTION_MATCH,
    SECTION_SEATS,
    SECTION_BALLS,
    SECTION_MOVERS,
    SECTION_MODE,
    SECTION_COUNT,
} SectionId;

typedef struct World {
    const Table *table;
    uint8_t *rules;
    uint32_t rules_size;
    Section sections[SECTION_COUNT];
    Match *match;
    Seat *seats;
    Ball *balls;
    Mover *movers; /* as in Table.movers */
    void *mode_state;
    PhysWorld *physics;
} World;

typedef struct MatchSettings {
    uint32_t seed;
    uint32_t score_limit; /* 0 for the table's own */
    Tick first_tick;
} MatchSettings;

/* A match about to start, with a bot in every seat. The table must outlive it. NULL without memory.
 */
World *world_create(const Table *table, const MatchSettings *settings);
void world_free(World *world);

/* Enough for any snapshot or export of a world on this table. */
size_t world_snapshot_capacity(const World *world);

/* The fast pair, for this program's own snapshots. `buffer` has world_snapshot_capacity bytes. */
Bytes world_save(const World *world, uint8_t *buffer);
void world_restore(World *world, Bytes snapshot);

/* The checked pair, for a world that travels: its physics ends in a checksum. Importing returns
 * what is wrong with the blob, having changed nothing, or NULL. */
Bytes world_export(const World *world, uint8_t *buffer);
const char *world_import(World *world, Bytes blob);

/* Of every byte. */
uint64_t snapshot_hash(Bytes snapshot);

/* Reports each field in which two worlds on one table differ. */
void world_compare(const World *first, const World *second, PhysDifferenceFn *report,
                   void *context);

/* Of the field tables of a mode's worlds. */
uint64_t world_layout_hash(const Mode *mode, uint64_t seed);
