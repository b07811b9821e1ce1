#include "server/daemon/daemon.h"

#include "base/scalar.h"
#include "proto/enet_pool.h"
#include "proto/transport/enet.h"

#include <sodium.h>

/* ENet's default of 256 KiB overflows between two ticks at some hundreds of players. */
enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

#define STUCK_US SECOND_US

static bool configure(const Settings *settings, ServerConfig *config, Error *error)
{
    text_copy(config->name, sizeof config->name, settings->clean_name);
    config->max_players = (uint32_t)settings->max_players;
    config->max_rooms = (uint32_t)settings->max_rooms;
    config->max_per_address = (uint32_t)settings->max_per_address;
    config->idle_seconds = (uint32_t)settings->idle_seconds;
    config->score_limit = (uint32_t)settings->score_limit;
    config->seed = randombytes_random();
    return settings->password_file == NULL ||
           password_load(settings->password_file, &config->password, error);
}

static Link *open_link(const Settings *settings, Error *error)
{
    enet_pool_install();
    Link *link = enet_link_open(
        &(EnetLinkDef){
            .bind = {settings->bind_host, (uint16_t)settings->port},
            .max_peers =
                (uint32_t)min_int(settings->max_players + SPARE_PEERS, ENET_LINK_MAX_PEERS),
            /* One address cannot take all the spare peers. */
            .max_peers_per_host = (uint32_t)settings->max_per_address + SPARE_PEERS / 4,
            .buffer_bytes = SOCKET_BUFFER_BYTES,
        },
        error);
    if (link != NULL && enet_link_buffer_bytes(link) < SOCKET_BUFFER_BYTES) {
        log_warning("the receive buffer is only %u KiB; for over 200 players, raise "
                    "net.core.rmem_max to %d",
                    enet_link_buffer_bytes(link) / 1024, SOCKET_BUFFER_BYTES);
    }
    return link;
}

static bool admits(void *context, const Fingerprint *key, uint32_t host, Error *error)
{
    return ban_list_admits(&((Daemon *)context)->bans, key, host, clock_date_s(), error);
}

static bool allows_room(void *context, const char *code)
{
    return room_list_allows(&((Daemon *)context)->allocated, code);
}

bool daemon_open(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    pthread_mutex_init(&daemon->lock, NULL);
    clock_date_s();
    catalog_open(&daemon->catalog);
    daemon->folder.lock = -1;
    daemon->tick_times.first_us = 125;
    daemon->config = server_config(NULL, &daemon->catalog);
    daemon->config.access = (AccessPolicy){daemon, admits, settings->agones ? allows_room : NULL};
    if ((settings->tables != NULL &&
         !catalog_add_folder(&daemon->catalog, settings->tables, error)) ||
        !configure(settings, &daemon->config, error) ||
        (daemon->config.link = open_link(settings, error)) == NULL ||
        !data_folder_open(&daemon->folder, settings, &daemon->config, error)) {
        return false;
    }
    daemon->ticked_us = clock_now_us();
    daemon->server = server_create(&daemon->config, clock_now_us());
    return daemon->folder.archive == NULL ||
           archive_start(daemon->folder.archive, daemon->server, error);
}

void daemon_close(Daemon *daemon)
{
    server_free(daemon->server);
    link_free(daemon->config.link);
    data_folder_close(&daemon->folder);
    ban_list_clear(&daemon->bans);
    catalog_close(&daemon->catalog);
    pthread_mutex_destroy(&daemon->lock);
}

void daemon_drain(Daemon *daemon, double seconds)
{
    int64_t end_us = clock_now_us() + (int64_t)(seconds * SECOND_US);
    daemon_lock(daemon);
    bool is_sooner = daemon->drain_end_us == 0 || end_us < daemon->drain_end_us;
    daemon->drain_end_us = is_sooner ? end_us : daemon->drain_end_us;
    server_drain(daemon->server);
    daemon_unlock(daemon);
    if (is_sooner && seconds > 0) {
        log_info("draining: running matches have %g s to finish", seconds);
    }
}

bool daemon_is_ticking(const Daemon *daemon)
{
    return clock_now_us() - daemon->ticked_us < STUCK_US;
}
