#include "tests/sim/sim.h"

#include "base/memory.h"
#include "server/lobby/internal.h"
#include "tests/sim/invariants.h"

const Weather bad_weather = {.rtt_ms = 100, .jitter_ms = 10, .loss_percent = 5};
const Weather outage = {.rtt_ms = 100, .loss_percent = 100};

/* In the range that is reserved for examples. */
static const Address server_address = {0xC0000201, DEFAULT_PORT};

static Link *open_server_link(Sim *sim)
{
    return sim_link_open(sim->network, server_address, CLIENT_PEERS * MAX_SIM_PLAYERS);
}

Sim *sim_create(uint32_t seed)
{
    Sim *sim = must_allocate(1, sizeof *sim);
    catalog_open(&sim->catalog);
    sim->random = seed;
    sim->step_us = MS_US;
    sim->network = sim_network_create(random_next(&sim->random));
    sim->config = server_config(open_server_link(sim), &sim->catalog);
    sim->config.seed = random_next(&sim->random);
    return sim;
}

void sim_free(Sim *sim)
{
    server_free(sim->server);
    link_free(sim->config.link);
    for (uint32_t left = sim->player_count; left > 0; left--) {
        sim_remove(sim->players[left - 1]);
    }
    memory_storage_clear(&sim->storage);
    sim_network_free(sim->network);
    catalog_close(&sim->catalog);
    free(sim);
}

static bool trust(void *context, const Fingerprint *server, Error *error)
{
    const char *expected = ((Player *)context)->server_key.text;
    return expected[0] == '\0' || strcmp(expected, server->text) == 0 || fail(error, "wrong key");
}

static Input decide(void *context, const View *view)
{
    Player *player = context;
    const ClientStatus *status = status_of(player);
    return player->holds_still
               ? player->held
               : autopilot_decide(&player->pilot, status->table, status->seat, view);
}

static void confirmed(void *context, Tick tick, uint64_t hash, const Events *events)
{
    Player *player = context;
    const SimWatcher *watcher = &player->sim->watcher;
    invariants_check_hash(player, tick, hash);
    if (player->ticks_confirmed++ == 0) {
        player->first_tick = tick;
    }
    player->last_tick = tick;
    player->hashes[tick % SIM_LOG_TICKS] = hash;
    if (watcher->confirmed != NULL) {
        watcher->confirmed(watcher->context, player, events);
    }
}

static void saved(void *context, const char *match_id)
{
    Player *player = context;
    player->results_saved++;
    text_copy(player->saved_match.text, sizeof player->saved_match.text, match_id);
}

static void chat(void *context, const Chat *line)
{
    Player *player = context;
    player->lines_heard++;
    player->chat = *line;
}

static void desynced(void *context, const DesyncReport *report)
{
    ((Player *)context)->report = *report;
}

static Address new_address(Sim *sim)
{
    sim->addresses_given++;
    return (Address){server_address.host + sim->addresses_given, 5000};
}

static void plug_in(Player *player, const Weather *weather)
{
    player->config.link =
        sim_link_open(player->sim->network, new_address(player->sim), CLIENT_PEERS);
    sim_link_set_weather(player->config.link, weather);
}

static void unplug(Player *player)
{
    client_free(player->client);
    link_free(player->config.link);
    player->client = NULL;
}

Player *sim_add(Sim *sim, const Weather *weather)
{
    Player *player = must_allocate(1, sizeof *player);
    sim->players[sim->player_count++] = player;
    player->sim = sim;
    player->pilot = autopilot_start(random_next(&sim->random));
    player->clock_rate = 1;
    player->frame_us = TICK_US;
    player->config = (ClientConfig){
        .catalog = &sim->catalog,
        .server = server_address,
        .server_label = "the server",
        .key = key_generate(),
        .observer = {player, trust, decide, confirmed, .saved = saved, .chat = chat,
                     .desynced = desynced},
    };
    plug_in(player, weather);
    text_format(player->config.join.name, NAME_SIZE, "Player %u", sim->addresses_given);
    return player;
}

void sim_remove(Player *player)
{
    Sim *sim = player->sim;
    for (uint32_t i = 0; i < sim->player_count; i++) {
        if (sim->players[i] == player) {
            sim->players[i] = sim->players[--sim->player_count];
        }
    }
    unplug(player);
    free(player);
}

void sim_restart(Player *player, const Weather *weather)
{
    unplug(player);
    plug_in(player, weather);
    player->pilot = autopilot_start(random_next(&player->sim->random));
    player->frames_drawn = 0;
    player->corruptions = 0;
}

void sim_move(Player *player)
{
    Address address = player->config.link->address;
    sim_link_move(player->config.link, (Address){address.host, (uint16_t)(address.port + 1)});
}

static bool corrupt(void *context, World *world)
{
    Player *player = context;
    bool is_done = player->corruption.apply(player->corruption.context, world);
    player->corruptions += is_done;
    player->is_corrupt |= is_done;
    return is_done;
}

void sim_corrupt(Player *player, Corruption corruption)
{
    player->corruption = corruption;
    client_corrupt(player->client, (Corruption){corrupt, player});
}

static int64_t clock_of(const Player *player)
{
    return (int64_t)((double)player->sim->now_us * player->clock_rate);
}

static void draw(Player *player)
{
    const SimWatcher *watcher = &player->sim->watcher;
    player->previous_frame = player->frame;
    if (client_frame(player->client, clock_of(player), &player->frame)) {
        player->previously_drawn_us = player->drawn_us;
        player->drawn_us = player->sim->now_us;
        player->frames_drawn++;
        invariants_check_frame(player);
        if (watcher->drawn != NULL) {
            watcher->drawn(watcher->context, player);
        }
    }
}

/* Keeps to the period on average, and does not make up for a long wait. */
static bool is_due(int64_t *next_us, int64_t period_us, int64_t now_us)
{
    if (now_us < *next_us) {
        return false;
    }
    *next_us = max_int(*next_us, now_us - period_us / 2) + period_us;
    return true;
}

static void update(Player *player)
{
    int64_t now_us = player->sim->now_us;
    if (player->client == NULL) {
        player->client = client_create(&player->config, clock_of(player));
    }
    if (!player->is_frozen && is_due(&player->next_update_us, player->update_us, now_us)) {
        client_update(player->client, clock_of(player));
        if (is_due(&player->next_frame_us, player->frame_us, now_us)) {
            draw(player);
        }
    }
}

void sim_stop_server(Sim *sim, bool crashes)
{
    /* From another address, its goodbyes reach nobody. */
    sim_link_move(sim->config.link, crashes ? new_address(sim) : server_address);
    sim->storage.is_deaf = crashes;
    server_free(sim->server);
    sim->server = NULL;
    sim->storage.is_deaf = false;
    link_free(sim->config.link);
    sim->config.link = NULL;
    sim->is_server_down = true;
}

void sim_start_server(Sim *sim)
{
    Error error;
    if (sim->is_server_down) {
        sim->config.link = open_server_link(sim);
    }
    sim->is_server_down = false;
    sim->server = server_create(&sim->config, sim->now_us);
    if (!memory_storage_restore(&sim->storage, sim->server, &error)) {
        invariants_fail(sim, NULL, "a room was not restored: %s", error.text);
    }
}

static void update_server(Sim *sim)
{
    uint64_t ticks = server_stats(sim->server)->ticks;
    server_update(sim->server, sim->now_us);
    if (server_stats(sim->server)->ticks != ticks) {
        invariants_check_server(sim);
    }
}

void sim_run(Sim *sim, double seconds)
{
    if (sim->server == NULL && !sim->is_server_down) {
        sim_start_server(sim);
    }
    for (int64_t end_us = sim->now_us + (int64_t)(seconds * SECOND_US); sim->now_us < end_us;) {
        sim->now_us += sim->step_us;
        sim_network_set_time(sim->network, sim->now_us);
        if (!sim->is_server_frozen && !sim->is_server_down) {
            update_server(sim);
        }
        for (uint32_t i = 0; i < sim->player_count; i++) {
            update(sim->players[i]);
        }
    }
}

View sim_view(Player *player)
{
    draw(player);
    return player->frame.view;
}

static const Authority *authority_of(const Player *player)
{
    if (player->sim->is_server_down) {
        return NULL;
    }
    const Guest *guest =
        lobby_find_guest(&player->sim->server->lobby, &player->config.key.public_key);
    bool is_there = guest != NULL && guest_is_connected(guest) &&
                    strcmp(guest->room->code, status_of(player)->room.room) == 0;
    return is_there ? &guest->room->authority : NULL;
}

const World *sim_true_world(const Player *player)
{
    const Authority *authority = authority_of(player);
    return authority != NULL ? authority->world : NULL;
}

bool sim_true_hash(const Player *player, Tick tick, uint32_t *hash)
{
    const Authority *authority = authority_of(player);
    if (authority == NULL || authority_now(authority) - tick >= PAST_TICKS) {
        return false;
    }
    *hash = authority->hashes[tick % PAST_TICKS];
    return true;
}

Agreement sim_compare(const Player *a, const Player *b, Tick first)
{
    Agreement agreement = {0};
    for (Tick tick = first;
         !tick_is_before(a->last_tick, tick) && !tick_is_before(b->last_tick, tick); tick++) {
        uint64_t x = a->hashes[tick % SIM_LOG_TICKS];
        uint64_t y = b->hashes[tick % SIM_LOG_TICKS];
        agreement.shared += x != 0 && y != 0;
        agreement.different += x != 0 && y != 0 && x != y;
    }
    return agreement;
}
