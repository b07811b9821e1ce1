/* For tests of what people do in rooms. The server keeps its results and checkpoints in memory. */
#pragma once

#include "tests/sim/fixture.h"

static const NetConditions good_link = {.rtt_ms = 40};

static inline void open_sim_for_rooms(void)
{
    open_sim();
    sim->config.storage = memory_storage_hooks(&sim->storage);
    sim->config.live.score_limit = 3;
}

static inline const Roster *roster_of(const Player *player)
{
    return &status_of(player)->roster;
}

static inline uint32_t id_of(const Player *player)
{
    return roster_of(player)->own.id;
}

static inline NetFingerprint key_of(const Player *player)
{
    return net_key_fingerprint(&player->config.key.public_key);
}

static inline bool share_a_room(const Player *a, const Player *b)
{
    return strcmp(status_of(a)->room.room, status_of(b)->room.room) == 0;
}

/* Returns once the player has been told who is in the room. */
static inline Player *arrive(Player *player, const char *name)
{
    text_copy(player->config.join.name, NAME_SIZE, name);
    run_until(player->client != NULL && roster_of(player)->has_own &&
                  status_of(player)->phase == NET_PHASE_RUNNING,
              10);
    return player;
}

/* Someone who has yet to say that they are ready, and starts in the next sim_run. */
static inline Player *add_guest(const NetConditions *conditions)
{
    Player *player = sim_add(sim, conditions);
    text_copy(player->config.join.room, ROOM_CODE_SIZE, "PARTY");
    player->config.join.is_always_ready = false;
    return player;
}

static inline Player *invite(const char *name)
{
    return arrive(add_guest(&good_link), name);
}

static inline Player *quick_match(const char *name)
{
    return arrive(sim_add(sim, &good_link), name);
}

/* Returns the reason for its refusal, or "". */
static inline const char *command(Player *player, const ToServer *message)
{
    player->refusal = (Error){0};
    cr_assert(client_command(player->client, message));
    sim_run(sim, 0.6);
    return player->refusal.text;
}

#define assert_followed(player, message) cr_assert_str_empty(command(player, message))
#define assert_refused(player, message, reason) assert_contains(command(player, message), reason)

static inline void await_phase(const Player *player, RoomPhase phase, double most_seconds)
{
    run_until(roster_of(player)->phase == phase, most_seconds);
}

/* Makes everyone ready who wants a seat. */
static inline void start_match(const Player *player)
{
    for (uint32_t i = 0; i < sim->player_count; i++) {
        if (roster_of(sim->players[i])->own.wants_seat) {
            client_command(sim->players[i]->client, COMMAND(ready, true));
        }
    }
    await_phase(player, ROOM_MATCH, 15);
}

/* The paddle stays in a corner from here on. */
static inline void give_up(Player *player)
{
    player->holds_still = true;
    player->held = (Input){0};
}

static inline uint32_t score_of(const Player *player)
{
    return sim_true_world(player)->seats[status_of(player)->seat].score;
}

/* Returns the next result that the server stores. */
static inline const MatchResult *await_result(double most_seconds)
{
    uint32_t results = sim->storage.results;
    run_until(sim->storage.results > results, most_seconds);
    return &sim->storage.result;
}

static inline void leave(Player *player)
{
    client_leave(player->client);
    run_until(status_of(player)->phase == NET_PHASE_ENDED, 5);
}

static inline void restart_server(bool crashes)
{
    sim_stop_server(sim, crashes);
    sim_run(sim, 2);
    sim_start_server(sim);
}
