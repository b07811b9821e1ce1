/* A world on a built-in table, for tests of the game. */
#pragma once

#include "game/ball.h"
#include "game/match.h"
#include "game/mode.h"
#include "tables/catalog.h"
#include "tests/unit/check.h"

enum { SNAPSHOT_ROOM = 8192 };

static Catalog catalog;
static World *world;

static inline void open_pong(void)
{
    catalog_open(&catalog);
    world = world_create(catalog_find(&catalog, "pong", ""), &(MatchSettings){.seed = 7});
    cr_assert_leq(world_snapshot_capacity(world), SNAPSHOT_ROOM);
}

static inline void close_world(void)
{
    world_free(world);
    catalog_close(&catalog);
}

static inline uint64_t hash_of(const World *which)
{
    uint8_t buffer[SNAPSHOT_ROOM];
    return snapshot_hash(world_save(which, buffer));
}
