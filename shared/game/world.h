/* A world: everything that changes in a match.
 *
 * It is two flat blocks with no pointers or padding, the rules and the physics. The World struct
 * only points into them. A snapshot is the blob [rules length: u32][rules][physics], and the rules
 * are
 *
 *     Match | Seat[] | Ball[] | Mover[] | Lamp[] | the mode's own state
 */
#pragma once

#include "game/fields.h"
#include "game/table.h"

enum {
    MAX_BALLS = 12,
    MAX_SCORE_LIMIT = 999,
    /* See PhysWorldDef.max_work. The built-in tables have been seen to take up to 85,000. */
    MAX_PHYSICS_WORK = 120000,
    MAX_SNAPSHOT_BYTES = 128 * 1024,
    FLASH_TICKS = 12,                     /* how long a lamp flashes after a hit */
    PAUSE_TICKS = 2 * TICKS_PER_SECOND,   /* the countdown after an interruption */
    FULL_CHARGE_TICKS = TICKS_PER_SECOND, /* how long a plunger takes to pull back fully */
};

typedef enum Phase { PHASE_COUNTDOWN, PHASE_PLAY, PHASE_RESULT } Phase;
typedef enum Occupant {
    OCCUPANT_NOBODY,
    OCCUPANT_BOT,
    OCCUPANT_PERSON,
    OCCUPANT_STAND_IN, /* a bot, for a person who is away */
} Occupant;
typedef enum Skill { SKILL_EASY, SKILL_NORMAL, SKILL_HARD, SKILL_COUNT } Skill;

typedef struct Match {
    Tick tick; /* runs on from one match to the next */
    uint32_t random;
    uint32_t number;      /* among its room's matches */
    uint32_t phase_ticks; /* since the phase began */
    uint32_t score_limit; /* 0 for the table's own */
    uint32_t high_score;  /* on this table, with no help from a bot */
    uint16_t lineup;      /* changes whenever a score starts anew; until then none falls */
    uint16_t pause_ticks; /* left of an interruption, in which nothing moves */
    uint16_t rescues;     /* balls served again because they were lost or stuck */
    uint16_t bot_count;   /* that stay, even where the mode needs fewer */
    uint16_t is_warm_up;  /* see MatchSettings */
    uint8_t phase;
    uint8_t winner; /* or NO_SEAT */
} Match;

typedef struct Seat {
    uint32_t score;
    Input input;   /* the last one played */
    uint16_t wins; /* of its occupant, in this room */
    uint8_t skill; /* of its bot */
    uint8_t occupant;
} Seat;

/* A ball. It is all zeros when it is not in play. */
typedef struct Ball {
    PhysBodyId body;
    PhysVec anchor;      /* where it has been for `still_ticks`, give or take */
    uint16_t owner;      /* the seat that served or last hit it, or NO_SEAT */
    uint16_t hits;       /* by players */
    uint16_t idle_ticks; /* since it was placed or last hit by a player */
    uint16_t still_ticks;

    /* See carry.h. */
    uint16_t carrier;     /* 1 + the index of the ramp or saucer that has it, or 0 */
    uint16_t carry_ticks; /* since that took it; once it is free, until a saucer can again */
    float along, speed;   /* on the carrier's track */
} Ball;

typedef struct Mover {
    PhysBodyId body; /* a plunger has none */
    uint32_t ticks;  /* a plunger's charge, or what is left of a flipper's shortest flip */
} Mover;

typedef struct Lamp {
    uint8_t is_lit;
    uint8_t flash_ticks;
    uint16_t reset_ticks; /* until it goes dark by itself, or 0 */
} Lamp;

typedef enum SectionId {
    SECTION_MATCH,
    SECTION_SEATS,
    SECTION_BALLS,
    SECTION_MOVERS,
    SECTION_LAMPS,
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
    Lamp *lamps;   /* as in Table.lamps */
    void *mode_state;
    PhysWorld *physics;
    size_t physics_size; /* of its memory */
} World;

/* A world with zeroed rules and no bodies; world_create, in match.h, also opens a match in it. The
 * table must outlive the world. NULL if there is no memory. */
World *world_allocate(const Table *table, uint32_t seed);
void world_free(World *world);

/* Starts to fetch its rules and physics into the cache, for a step that is coming. */
void world_prefetch(const World *world);

/* Enough for any snapshot or export of a world on this table. */
size_t world_snapshot_capacity(const World *world);

/* Save and restore without checks, for this program's own snapshots. `buffer` has
 * world_snapshot_capacity bytes. */
Bytes world_save(const World *world, uint8_t *buffer);
void world_restore(World *world, Bytes snapshot);

/* Export and import with checks, for a world that is stored: its physics ends in a
 * checksum. Importing returns NULL, or else what is wrong with the blob, having changed nothing. */
Bytes world_export(const World *world, uint8_t *buffer);
const char *world_import(World *world, Bytes blob);

/* Imports a snapshot that came from outside, with the same checks and result. */
const char *world_import_snapshot(World *world, Bytes snapshot);

/* Hashes every byte of a snapshot. */
uint64_t snapshot_hash(Bytes snapshot);

/* Reports each field in which two worlds on one table differ. */
void world_compare(const World *first, const World *second, PhysDifferenceFn *report,
                   void *context);

/* Hashes the field tables of a mode's worlds, for the simulation id. */
uint64_t world_layout_hash(const Mode *mode, uint64_t seed);

/* The table's value for the entry of Mode.tuning with this index. */
static inline float tuned(const World *world, int index)
{
    return world->table->spec.tuning[index];
}

static inline bool seat_is_taken(const World *world, uint32_t seat)
{
    return world->seats[seat].occupant != OCCUPANT_NOBODY;
}

static inline bool occupant_is_person(Occupant occupant)
{
    return occupant == OCCUPANT_PERSON || occupant == OCCUPANT_STAND_IN;
}

static inline bool occupant_is_bot(Occupant occupant)
{
    return occupant == OCCUPANT_BOT || occupant == OCCUPANT_STAND_IN;
}

/* The state of a mover's body; zeros for a mover that has none. */
static inline PhysBodyState mover_state(const World *world, uint32_t mover)
{
    PhysBodyState state = {0};
    phys_body_get(world->physics, world->movers[mover].body, &state);
    return state;
}
