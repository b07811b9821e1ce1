#include "tests/sim/sim.h"

#include "base/memory.h"

const Weather bad_weather = {.rtt_ms = 100, .jitter_ms = 10, .loss_percent = 5};

/* In the range that is reserved for examples. */
static const Address server_address = {0xC0000201, DEFAULT_PORT};

Sim *sim_create(uint32_t seed)
{
    Sim *sim = must_allocate(1, sizeof *sim);
    catalog_open(&sim->catalog);
    sim->random = seed;
    sim->network = sim_network_create(random_next(&sim->random));
    sim->config = server_config(sim_link_open(sim->network, server_address, 2 * MAX_SIM_PLAYERS),
                                &sim->catalog);
    sim->config.seed = random_next(&sim->random);
    return sim;
}

void sim_free(Sim *sim)
{
    server_free(sim->server);
    link_free(sim->config.link);
    for (uint32_t i = 0; i < sim->player_count; i++) {
        client_free(sim->players[i]->client);
        link_free(sim->players[i]->config.link);
        free(sim->players[i]);
    }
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
    (void)events;
    Player *player = context;
    if (player->ticks_confirmed++ == 0) {
        player->first_tick = tick;
    }
    player->last_tick = tick;
    player->hashes[tick % SIM_LOG_TICKS] = hash;
}

static void desynced(void *context, const DesyncReport *report)
{
    ((Player *)context)->report = *report;
}

Player *sim_add(Sim *sim, const Weather *weather)
{
    Player *player = must_allocate(1, sizeof *player);
    sim->players[sim->player_count++] = player;
    player->pilot = autopilot_start(random_next(&sim->random));
    player->clock_rate = 1;
    player->config = (ClientConfig){
        .link = sim_link_open(sim->network,
                              (Address){server_address.host + sim->player_count, 5000}, 1),
        .catalog = &sim->catalog,
        .server = server_address,
        .server_label = "the server",
        .key = key_generate(),
        .observer = {player, trust, decide, confirmed, desynced},
    };
    text_format(player->config.join.name, NAME_SIZE, "Player %u", sim->player_count);
    sim_link_set_weather(player->config.link, weather);
    return player;
}

static int64_t clock_of(const Sim *sim, const Player *player)
{
    return (int64_t)((double)sim->now_us * player->clock_rate);
}

void sim_run(Sim *sim, double seconds)
{
    if (sim->server == NULL) {
        sim->server = server_create(&sim->config, sim->now_us);
    }
    for (int64_t end_us = sim->now_us + (int64_t)(seconds * SECOND_US); sim->now_us < end_us;) {
        sim->now_us += MS_US;
        sim_network_set_time(sim->network, sim->now_us);
        if (!sim->is_server_frozen) {
            server_update(sim->server, sim->now_us);
        }
        for (uint32_t i = 0; i < sim->player_count; i++) {
            Player *player = sim->players[i];
            if (player->client == NULL) {
                player->client = client_create(&player->config, clock_of(sim, player));
            }
            if (!player->is_frozen) {
                client_update(player->client, clock_of(sim, player));
            }
        }
    }
}

View sim_view(const Sim *sim, const Player *player)
{
    View view = {0};
    client_view(player->client, clock_of(sim, player), &view);
    return view;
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
