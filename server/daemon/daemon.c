#include "server/daemon/daemon.h"

#include "base/scalar.h"
#include "server/daemon/enet_pool.h"

#include <sodium.h>
#include <sys/socket.h>

/* ENet's default of 256 KiB overflows between two ticks at some hundreds of players. */
enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

enum { BATCH_DATAGRAMS = 64 };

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
    config->password = settings->clean_password;
    return settings->password_file == NULL ||
           password_load(settings->password_file, &config->password, error);
}

static void check_receive_buffer(const NetTransport *transport)
{
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(net_enet_socket(transport), SOL_SOCKET, SO_RCVBUF, &bytes, &size);
    if (bytes < SOCKET_BUFFER_BYTES) {
        log_warning("the receive buffer is only %d KiB; for over 200 players, raise "
                    "net.core.rmem_max to %d",
                    bytes / 1024, SOCKET_BUFFER_BYTES);
    }
}

static bool open_socket(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    NetEnetDef def = {
        .bind = settings->bind_address,
        .max_peers = (uint32_t)min_int(settings->max_players + SPARE_PEERS, NET_ENET_MAX_PEERS),
        /* One address cannot take all the spare peers. */
        .max_peers_per_host = (uint32_t)settings->max_per_address + SPARE_PEERS / 4,
        .buffer_bytes = SOCKET_BUFFER_BYTES,
    };
    def.bind.port = (uint16_t)settings->port;
    enet_pool_install();
    NetTransport *transport = daemon->config.transport = transport_open_udp(&def, error);
    if (transport != NULL) {
        check_receive_buffer(transport);
        udp_reply_from_address_reached(transport);
        daemon->batch = udp_batch_create(net_enet_socket(transport), BATCH_DATAGRAMS);
    }
    return transport != NULL;
}

static bool admits(void *context, const NetFingerprint *key, NetAddress address, Error *error)
{
    const BanList *bans = &((Daemon *)context)->bans;
    /* The bans follow a change of the date only a moment later. */
    int64_t date_s = clock_date_s() - (clock_date_step_s() - bans->date_step_s);
    return ban_list_admits(bans, key, address, date_s, error);
}

static bool allows_room(void *context, const char *code)
{
    return room_list_allows(&((Daemon *)context)->allocated, code);
}

bool daemon_open(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    pthread_mutex_init(&daemon->lock, NULL);
    clock_date_step_s();
    catalog_open(&daemon->catalog);
    daemon->folder.lock = -1;
    daemon->tick_times.first_us = 125;
    daemon->config = server_config(NULL, &daemon->catalog);
    daemon->config.access = (AccessPolicy){daemon, admits, settings->agones ? allows_room : NULL};
    return (settings->tables == NULL ||
            catalog_add_folder(&daemon->catalog, settings->tables, error)) &&
           configure(settings, &daemon->config, error) && open_socket(daemon, error) &&
           data_folder_open(&daemon->folder, settings, &daemon->config, error);
}

bool daemon_start(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    daemon->port_map =
        port_map_start(&(PortMapDef){daemon->config.transport->address, daemon->web.gateway != NULL,
                                     settings->map_port, (uint32_t)settings->map_lease_seconds});
    daemon->ticked_us = clock_now_us();
    daemon->server = server_create(&daemon->config, clock_now_us());
    return daemon->folder.archive == NULL ||
           archive_start(daemon->folder.archive, daemon->server, error);
}

void daemon_close(Daemon *daemon)
{
    port_map_free(daemon->port_map);
    server_free(daemon->server);
    web_host_close(&daemon->web);
    net_transport_destroy(daemon->config.transport);
    udp_batch_free(daemon->batch);
    data_folder_close(&daemon->folder);
    ban_list_clear(&daemon->bans);
    catalog_close(&daemon->catalog);
    pthread_mutex_destroy(&daemon->lock);
}

int64_t daemon_update(Daemon *daemon, int64_t now_us)
{
    udp_batch_begin(daemon->batch);
    int64_t next_us = server_update(daemon->server, now_us);
    daemon->batch_junk += udp_batch_end(daemon->batch);
    return next_us;
}

NetServerStats daemon_stats(const Daemon *daemon)
{
    NetServerStats stats = *server_stats(daemon->server);
    stats.drops.junk += daemon->batch_junk;
    stats.drops.malformed += server_malformed_messages(daemon->server);
    return stats;
}

NetWebStats daemon_web_stats(const Daemon *daemon)
{
    return daemon->web.gateway != NULL ? net_web_stats(daemon->web.gateway) : (NetWebStats){0};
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
