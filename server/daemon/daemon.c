#include "server/daemon/daemon.h"

#include "base/scalar.h"
#include "server/fleet/placement.h"
#include "server/hosting/enet_pool.h"
#include "server/storage/reservation_db.h"

#include <sodium.h>
#include <sys/socket.h>

/* ENet's default of 256 KiB overflows between two ticks at some hundreds of players. */
enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

enum { BATCH_DATAGRAMS = 64, DEFAULT_DRAIN_SECONDS = 3600 };

#define STUCK_US SECOND_US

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
        .max_peers_per_host = daemon->config.max_per_address + SPARE_PEERS / 4,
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

static const AccessEntry *find_rule(void *context, AccessKind kind, const NetFingerprint *key,
                                    NetAddress address)
{
    return access_list_find(&((Daemon *)context)->access[kind], key, address);
}

static bool admits(void *context, const NetFingerprint *key, NetAddress address, Error *error)
{
    return access_list_admits(&((Daemon *)context)->access[ACCESS_BAN], key, address, error);
}

static bool may_chat(void *context, const NetFingerprint *key, NetAddress address, Error *error)
{
    const AccessEntry *mute = find_rule(context, ACCESS_MUTE, key, address);
    return mute == NULL || access_entry_explain(mute, "muted", error);
}

static bool is_allowed(void *context, const NetFingerprint *key, NetAddress address)
{
    return find_rule(context, ACCESS_ALLOW, key, address) != NULL;
}

static void queue_sanction(void *context, const SanctionRequest *request)
{
    Daemon *daemon = context;
    if (daemon->sanction_count < MAX_WAITING_SANCTIONS) {
        daemon->sanctions[daemon->sanction_count++] = *request;
    }
}

static bool allows_room(void *context, const char *code)
{
    return room_list_allows(&((Daemon *)context)->allocated, code);
}

static void queue_for_front(void *context, const Job *job)
{
    outbox_add_result(&((Daemon *)context)->outbox, job->room, job->replay, clock_now_us());
}

static void queue_audit_for_front(void *context, const AuditEntry *entry)
{
    outbox_add_audit(&((Daemon *)context)->outbox, entry, clock_now_us());
}

static void send_receipt(void *context, const Job *job)
{
    GameServer *origin = directory_find_key(&((Daemon *)context)->front.directory, &job->origin);
    if (origin != NULL) {
        Receipt receipt = {job->room->checkpoint.room_id, true, job->saved};
        game_server_order(
            origin, &(FleetOrder){.which_kind = FleetOrder_receipt_tag, .kind.receipt = receipt});
    }
}

static ArchiveListener archive_listener(Daemon *daemon)
{
    const Settings *settings = &daemon->settings;
    return settings->front_url != NULL
               ? (ArchiveListener){daemon, queue_for_front, queue_audit_for_front}
               : (ArchiveListener){daemon, settings->front ? send_receipt : NULL};
}

static void take_part_in_fleet(Daemon *daemon)
{
    ServerConfig *config = &daemon->config;
    if (daemon->settings.front) {
        daemon->front = (Front){.catalog = &daemon->catalog,
                                .ratings = {daemon->folder.archive, archive_rating},
                                .max_waiting = config->max_players,
                                .max_per_address = config->max_per_address,
                                .directory.simulation_id = daemon->catalog.simulation_id};
        randombytes_buf(&daemon->front.directory.run, sizeof daemon->front.directory.run);
        config->front = placement_hooks(&daemon->front);
    } else if (daemon->settings.front_url != NULL) {
        config->needs_tickets = true;
        config->goodbye = "your server is being replaced, so this is a new room";
        /* Above the numbers of an earlier run, which the front may remember. */
        daemon->outbox.last_event = (uint64_t)clock_now_us();
    }
}

static void configure_storage(Daemon *daemon, const Settings *settings)
{
    const LiveConfig *live = &daemon->config.live;
    WriterSettings writer = {.retention = {settings->visits_kept_s, live->chat_kept_s}};
    text_copy(writer.server_name, sizeof writer.server_name, live->name);
    if (daemon->folder.archive != NULL) {
        archive_configure(daemon->folder.archive, &writer);
    }
}

bool daemon_open(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    pthread_mutex_init(&daemon->lock, NULL);
    clock_date_step_s();
    catalog_open(&daemon->catalog);
    daemon->folder.lock = -1;
    daemon->tick_times.first_us = 125;
    ServerConfig *config = &daemon->config;
    *config = server_config(NULL, &daemon->catalog);
    config->max_players = (uint32_t)settings->max_players;
    /* In a fleet the front applies this limit, and packs one address's players together. */
    config->max_per_address = (uint32_t)max_int(
        settings->max_per_address, settings->front_url != NULL ? settings->max_players / 4 : 0);
    config->seed = randombytes_random();
    config->access = (AccessPolicy){daemon,
                                    admits,
                                    settings->agones ? allows_room : NULL,
                                    .is_allowed = is_allowed,
                                    .may_chat = may_chat,
                                    .sanction = queue_sanction};
    return settings_load_files(settings, &config->live, &daemon->catalog, error) &&
           open_socket(daemon, error) &&
           data_folder_open(&daemon->folder, settings, config, archive_listener(daemon), error);
}

static void add_rule(void *context, const AccessRule *rule)
{
    access_list_append(context, rule, false);
}

/* By a connection that needs no room on the disk. */
static bool load_rules_and_reservations(Daemon *daemon, Error *error)
{
    Sql sql = {database_open_to_read(daemon->folder.database.text, error)};
    bool is_loaded = sql.database != NULL && reservation_db_load(&sql, daemon->server, error);
    for (AccessKind kind = 0; is_loaded && kind < ACCESS_KINDS; kind++) {
        is_loaded = access_db_each(&sql, kind, add_rule, &daemon->access[kind], error);
    }
    sql_clear(&sql);
    sqlite3_close(sql.database);
    return is_loaded;
}

bool daemon_start(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    daemon->port_map =
        port_map_start(&(PortMapDef){daemon->config.transport->address, daemon->web.gateway != NULL,
                                     settings->map_port, (uint32_t)settings->map_lease_seconds});
    daemon->ticked_us = clock_now_us();
    daemon->drain_seconds = settings->drain_seconds;
    take_part_in_fleet(daemon);
    daemon->server = daemon->front.server = server_create(&daemon->config, clock_now_us());
    configure_storage(daemon, settings);
    return daemon->folder.archive == NULL ||
           (load_rules_and_reservations(daemon, error) &&
            archive_start(daemon->folder.archive, daemon->server, error));
}

void daemon_reconfigure(Daemon *daemon, const Settings *settings, const LiveConfig *live,
                        Catalog *draft)
{
    /* A fleet's game server keeps what its front has set. */
    daemon->config.live = daemon->config.needs_tickets ? daemon->config.live : *live;
    daemon->drain_seconds = settings->drain_seconds;
    daemon_lock(daemon);
    server_reconfigure(daemon->server, &daemon->config.live,
                       catalog_adopt(&daemon->catalog, draft));
    configure_storage(daemon, settings);
    daemon_unlock(daemon);
}

void daemon_follow_front(Daemon *daemon, const LiveConfig *live)
{
    daemon->config.live = *live;
    daemon_lock(daemon);
    server_reconfigure(daemon->server, live, false);
    configure_storage(daemon, &daemon->settings);
    daemon_unlock(daemon);
}

Invite daemon_invite(const Daemon *daemon)
{
    Reach reach = port_map_reach(daemon->port_map);
    NetAddress address = reach_address(&reach);
    Invite invite = daemon->settings.public_invite;
    if (invite.host[0] == '\0') {
        text_copy(invite.host, sizeof invite.host, net_address_host_text(address).text);
    }
    invite.port = invite.has_port ? invite.port : address.port;
    invite.fingerprint = net_key_fingerprint(&daemon->config.key.public_key);
    return invite;
}

void daemon_close(Daemon *daemon)
{
    port_map_free(daemon->port_map);
    server_free(daemon->server);
    front_clear(&daemon->front);
    outbox_clear(&daemon->outbox);
    web_host_close(&daemon->web);
    net_transport_destroy(daemon->config.transport);
    udp_batch_free(daemon->batch);
    data_folder_close(&daemon->folder);
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        access_list_clear(&daemon->access[kind]);
    }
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
        log_event(&(LogEvent){"drain"}, "draining: running matches have %g s to finish", seconds);
    }
}

double daemon_usual_drain(const Daemon *daemon)
{
    double set = daemon->drain_seconds;
    return set > 0 ? set : DEFAULT_DRAIN_SECONDS;
}

bool daemon_is_ticking(const Daemon *daemon)
{
    return clock_now_us() - daemon->ticked_us < STUCK_US;
}
