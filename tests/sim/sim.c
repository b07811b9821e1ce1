#include "tests/sim/sim.h"

#include "base/memory.h"
#include "server/lobby/rooms.h"
#include "tests/sim/invariants.h"
#include "tests/sim/sim_gateway.h"

#include <carom/net_web.h>

const NetConditions bad_link = {.rtt_ms = 100, .jitter_ms = 10, .loss_percent = 5};
const NetConditions outage = {.rtt_ms = 100, .loss_percent = 100};

/* In the range that is reserved for examples. */
#define SERVER_HOST 0xC0000201U
static const NetAddress server_address = {NET_FAMILY_IPV4, {192, 0, 2, 1}, DEFAULT_PORT};

static NetTransport *open_server_transport(Sim *sim)
{
    return net_sim_transport_create(sim->network, server_address,
                                    NET_CLIENT_PEERS * MAX_SIM_PLAYERS);
}

static void open_gateways(Sim *sim)
{
    for (PipeKind kind = 0; sim->has_gateways && kind < PIPE_KIND_COUNT; kind++) {
        NetTransport *link = net_sim_transport_create(
            sim->network, sim_pipe_address(server_address, kind), SIM_PAGE_PEERS * MAX_SIM_PLAYERS);
        sim->config.web_transports[kind] = sim_gateway_create(sim, link, kind);
    }
}

static void close_server_transports(Sim *sim)
{
    net_transport_destroy(sim->config.transport);
    sim->config.transport = NULL;
    for (PipeKind kind = 0; kind < PIPE_KIND_COUNT; kind++) {
        net_transport_destroy(sim->config.web_transports[kind]);
        sim->config.web_transports[kind] = NULL;
    }
}

static void demand(const Sim *sim, const char *problem)
{
    if (problem != NULL) {
        invariants_fail(sim, NULL, "%s", problem);
    }
}

static void on_stored(void *context, const SavedRoom *room)
{
    Sim *sim = context;
    demand(sim, ledger_note_saved(&sim->ledger, sim->server, room));
}

static void on_joined(void *context, const NetFingerprint *key)
{
    ledger_note_join(&((Sim *)context)->ledger, key);
}

Sim *sim_create(uint32_t seed)
{
    Sim *sim = must_allocate(1, sizeof *sim);
    catalog_open(&sim->catalog);
    sim->random = seed;
    sim->storage = (MemoryStorage){.watch = on_stored, .watch_join = on_joined, .context = sim};
    sim->step_us = MS_US;
    sim->network = net_sim_create(random_next(&sim->random), NULL);
    sim->config = server_config(open_server_transport(sim), &sim->catalog);
    sim->config.seed = random_next(&sim->random);
    return sim;
}

void sim_free(Sim *sim)
{
    server_free(sim->server);
    close_server_transports(sim);
    for (uint32_t left = sim->player_count; left > 0; left--) {
        sim_remove(sim->players[left - 1]);
    }
    memory_storage_clear(&sim->storage);
    net_sim_destroy(sim->network);
    catalog_close(&sim->catalog);
    free(sim);
}

static bool trust(void *context, const NetFingerprint *server, Error *error)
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
    if (status_of(player)->table != player->seen_table) {
        player->seen_table = status_of(player)->table;
        text_copy(player->world_room, ROOM_CODE_SIZE, status_of(player)->room.room);
    }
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

static void refused(void *context, const Error *why)
{
    ((Player *)context)->refusal = *why;
}

static void desynced(void *context, const NetDesync *report)
{
    ((Player *)context)->report = *report;
}

static NetAddress new_address(Sim *sim)
{
    sim->addresses_given++;
    return net_address_ipv4(SERVER_HOST + sim->addresses_given, 5000);
}

void sim_put_in_browser(Player *player, PipeKind kind)
{
    NetAddress address = player->link->address;
    net_transport_destroy(player->link);
    player->link = net_sim_transport_create(player->sim->network, address, SIM_PAGE_PEERS);
    player->pipe_kind = kind;
    player->page = sim_page_create(player->link, server_address, kind);
    player->config.transport = must_have(net_browser_create(server_address, NULL, NULL));
}

static void plug_in(Player *player, const NetConditions *conditions)
{
    player->config.transport = player->link =
        net_sim_transport_create(player->sim->network, new_address(player->sim), NET_CLIENT_PEERS);
    set_conditions(player->link, conditions);
}

static void unplug(Player *player)
{
    client_free(player->client);
    player->client = NULL;
    if (player->page != NULL) {
        net_transport_destroy(player->config.transport);
        sim_page_free(player->page);
        player->page = NULL;
    }
    net_transport_destroy(player->link);
}

Player *sim_add(Sim *sim, const NetConditions *conditions)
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
        .key = net_key_generate(),
        .trust = {player, trust},
        .controller = {player, decide, confirmed},
        .join.is_always_ready = true,
        .messages = {player, saved, chat, .refused = refused},
        .hashes = {player, .desynced = desynced},
        .mispredictions = &player->mispredictions,
    };
    plug_in(player, conditions);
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

void sim_restart(Player *player, const NetConditions *conditions)
{
    bool is_in_browser = player->page != NULL;
    unplug(player);
    plug_in(player, conditions);
    if (is_in_browser) {
        sim_put_in_browser(player, player->pipe_kind);
        set_conditions(player->link, conditions);
    }
    player->pilot = autopilot_start(random_next(&player->sim->random));
    player->frames_drawn = 0;
    player->seen_table = NULL;
    player->corruptions = 0;
    player->mispredictions = (MispredictionStats){0};
}

void sim_move(Player *player)
{
    NetAddress address = player->link->address;
    address.port++;
    net_sim_set_address(player->link, address);
}

void sim_move_to(Player *player, uint32_t host, uint16_t port)
{
    net_sim_set_address(player->link, net_address_ipv4(host, port));
}

static bool corrupt(void *context, void *world)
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
    client_corrupt(player->client, corrupt, player);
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
        if (player->page != NULL) {
            sim_page_update(player->page, now_us);
        }
        client_update(player->client, clock_of(player));
        if (is_due(&player->next_frame_us, player->frame_us, now_us)) {
            draw(player);
        }
    }
}

void sim_stop_server(Sim *sim, bool crashes)
{
    /* From another address, its goodbyes reach nobody. */
    net_sim_set_address(sim->config.transport, crashes ? new_address(sim) : server_address);
    for (PipeKind kind = 0; crashes && kind < PIPE_KIND_COUNT; kind++) {
        if (sim->config.web_transports[kind] != NULL) {
            net_sim_set_address(sim_gateway_link(sim->config.web_transports[kind]),
                                new_address(sim));
        }
    }
    sim->storage.is_deaf = crashes;
    server_free(sim->server);
    sim->server = NULL;
    sim->storage.is_deaf = false;
    close_server_transports(sim);
    sim->is_server_down = true;
}

void sim_start_server(Sim *sim)
{
    Error error;
    if (sim->is_server_down) {
        sim->config.transport = open_server_transport(sim);
    }
    open_gateways(sim);
    sim->is_server_down = false;
    sim->server = server_create(&sim->config, sim->now_us);
    ledger_rewind(&sim->ledger);
    if (!memory_storage_restore(&sim->storage, sim->server, &error)) {
        invariants_fail(sim, NULL, "a room was not restored: %s", error.text);
    }
    ledger_note_restored(&sim->ledger, sim->server);
}

static void update_server(Sim *sim)
{
    uint64_t ticks = server_stats(sim->server)->ticks;
    server_update(sim->server, sim->now_us);
    if (server_stats(sim->server)->ticks != ticks) {
        invariants_check_server(sim);
        demand(sim, sim->config.storage.context == &sim->storage
                        ? ledger_watch(&sim->ledger, sim->server)
                        : NULL);
    }
}

void sim_run(Sim *sim, double seconds)
{
    if (sim->server == NULL && !sim->is_server_down) {
        sim_start_server(sim);
    }
    for (int64_t end_us = sim->now_us + (int64_t)(seconds * SECOND_US); sim->now_us < end_us;) {
        sim->now_us += sim->step_us;
        net_sim_set_time(sim->network, sim->now_us);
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

static const Room *room_of(const Player *player)
{
    if (player->sim->is_server_down) {
        return NULL;
    }
    const NetMember *net =
        net_server_find_member(player->sim->server->net, &player->config.key.public_key);
    const Member *member = net != NULL ? net_member_user(net) : NULL;
    bool is_there = member != NULL && member_is_connected(member) &&
                    strcmp(member->room->code, status_of(player)->room.room) == 0;
    return is_there ? member->room : NULL;
}

const World *sim_true_world(const Player *player)
{
    const Room *room = room_of(player);
    return room != NULL ? room_world(room) : NULL;
}

bool sim_true_hash(const Player *player, Tick tick, uint64_t *hash)
{
    const Room *room = room_of(player);
    return room != NULL && strcmp(room->code, player->world_room) == 0 &&
           net_room_hash_at(room->net, tick, hash);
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
