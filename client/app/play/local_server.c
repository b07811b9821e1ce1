#include "client/app/play/local_server.h"

#include "base/log.h"
#include "base/memory.h"

#include <sodium.h>

enum { OFFLINE_PEERS = 8 };

void local_server_start(LocalServer *local_server, ServerConfig *config, const Profile *profile,
                        JoinOptions *options, int64_t now_us)
{
    Error error;
    config->seed = randombytes_random();
    local_server->scores = score_store_open(config->catalog, profile, &error);
    if (local_server->scores != NULL) {
        local_server->server = score_store_create_server(local_server->scores, config, now_us);
    } else {
        log_warning("scores will not be kept: %s", error.text);
        local_server->server = server_create(config, now_us);
    }
    options->invite = (Invite){.fingerprint = net_key_fingerprint(&config->key.public_key)};
    invite_set_address(&options->invite, address_from_here(local_server->transport->address));
    options->password = (Password){0};
}

void local_server_start_offline(LocalServer *local_server, const Catalog *catalog,
                                const Profile *profile, JoinOptions *options, int64_t now_us)
{
    local_server->offline_network = must_have(net_sim_create(randombytes_random(), NULL));
    net_sim_set_time(local_server->offline_network, now_us);
    local_server->transport = must_have(
        net_sim_transport_create(local_server->offline_network,
                                 net_address_ipv4(HOST_LOOPBACK, DEFAULT_PORT), OFFLINE_PEERS));
    ServerConfig config = server_config(local_server->transport, catalog);
    config.rates_matches = false;
    config.live.idle_seconds = 0;
    local_server_start(local_server, &config, profile, options, now_us);
}

int64_t local_server_update(LocalServer *local_server, int64_t now_us)
{
    if (local_server->offline_network != NULL) {
        net_sim_set_time(local_server->offline_network, now_us);
    }
    return local_server->scores != NULL
               ? score_store_update_server(local_server->scores, local_server->server, now_us)
               : server_update(local_server->server, now_us);
}

void local_server_stop(LocalServer *local_server)
{
    server_free(local_server->server);
    net_transport_destroy(local_server->transport);
    net_sim_destroy(local_server->offline_network);
    score_store_close(local_server->scores);
}
