#include "client/app/play/local_server.h"

#include "base/log.h"
#include "base/memory.h"

#include <sodium.h>

enum { PRIVATE_PEERS = 8, HOSTED_PLAYERS = 32 };

#define SHUTDOWN_TIMEOUT_US (400 * MS_US)

static bool prepare_path(const Profile *profile, const char *name, Path *path, Error *error)
{
    return folder_create(profile->folder.text, error) &&
           path_join(path, profile->folder.text, name, error);
}

Records *local_server_open_records(const Profile *profile, Error *error)
{
    Path path;
    return prepare_path(profile, "scores.db", &path, error) ? records_open(path.text, error) : NULL;
}

/* Opens the profile's score database. On failure it returns NULL, and the game goes on without
 * keeping scores. */
static Archive *open_archive(const Catalog *catalog, const Profile *profile)
{
    Path path;
    Error error;
    Archive *archive = prepare_path(profile, "scores.db", &path, &error)
                           ? archive_open(&(ArchiveConfig){catalog, path.text}, &error)
                           : NULL;
    if (archive == NULL) {
        log_warning("scores will not be kept: %s", error.text);
    }
    return archive;
}

static bool start(LocalServer *local_server, ServerConfig *config, const Profile *profile,
                  JoinOptions *options, int64_t now_us, Error *error)
{
    config->seed = randombytes_random();
    local_server->archive = open_archive(config->catalog, profile);
    config->storage =
        local_server->archive != NULL ? archive_hooks(local_server->archive) : (StorageHooks){0};
    local_server->server = server_create(config, now_us);

    NetAddress address = local_server->transport->address;
    Invite *invite = &options->invite;
    *invite =
        (Invite){.port = address.port, .fingerprint = net_key_fingerprint(&config->key.public_key)};
    text_copy(invite->host, sizeof invite->host,
              net_address_host_text(address_from_here(address)).text);
    options->password = (Password){0};
    return local_server->archive == NULL ||
           archive_start(local_server->archive, local_server->server, error);
}

bool local_server_start_private(LocalServer *local_server, const Catalog *catalog,
                                const Profile *profile, JoinOptions *options, int64_t now_us,
                                Error *error)
{
    local_server->offline_network = must_have(net_sim_create(randombytes_random(), NULL));
    net_sim_set_time(local_server->offline_network, now_us);
    local_server->transport = must_have(
        net_sim_transport_create(local_server->offline_network,
                                 net_address_ipv4(HOST_LOOPBACK, DEFAULT_PORT), PRIVATE_PEERS));
    ServerConfig config = server_config(local_server->transport, catalog);
    return start(local_server, &config, profile, options, now_us, error);
}

/* Returns the time at which the next update is due. */
static int64_t update(LocalServer *local_server, int64_t now_us)
{
    if (local_server->archive != NULL) {
        archive_report(local_server->archive, local_server->server);
    }
    return server_update(local_server->server, now_us);
}

void local_server_update(LocalServer *local_server, int64_t now_us)
{
    if (local_server->offline_network != NULL) {
        net_sim_set_time(local_server->offline_network, now_us);
        update(local_server, now_us);
    }
}

static int serve(void *context)
{
    LocalServer *local_server = context;
    while (!local_server->is_closing) {
        int64_t next_us = update(local_server, clock_now_us());
        net_transport_wait(local_server->transport, min_int(next_us - clock_now_us(), TICK_US));
    }
    server_shut_down(local_server->server);
    for (int64_t end_us = clock_now_us() + SHUTDOWN_TIMEOUT_US;
         net_transport_is_closing(local_server->transport) && clock_now_us() < end_us;) {
        net_transport_wait(local_server->transport, 10 * MS_US);
        server_update(local_server->server, clock_now_us());
    }
    local_server->is_closed = true;
    return 0;
}

static NetTransport *open_first_free(NetAddress address, Error *error)
{
    NetEnetDef def = {address, HOSTED_PLAYERS + SPARE_PEERS};
    NetTransport *transport = transport_open_udp(&def, error);
    for (int tried = 1; transport == NULL && tried < HOST_PORTS && def.bind.port < UINT16_MAX;
         tried++) {
        def.bind.port++;
        transport = transport_open_udp(&def, &(Error){0});
    }
    return transport;
}

bool local_server_start_host(LocalServer *local_server, const Catalog *catalog,
                             const Profile *profile, NetAddress address, JoinOptions *options,
                             Error *error)
{
    local_server->transport = open_first_free(address, error);
    if (local_server->transport == NULL) {
        return false;
    }
    ServerConfig config = server_config(local_server->transport, catalog);
    config.goodbye = "the host has ended the game";
    config.max_players = config.max_rooms = HOSTED_PLAYERS;
    if (options->join.name[0] != '\0') {
        text_copy(config.name, sizeof config.name, options->join.name);
    }
    /* The host's key is kept in a file, because the clients that join remember it. */
    Path path;
    if (!prepare_path(profile, "host.key", &path, error) ||
        !key_load_or_create(path.text, &config.key, error) ||
        !start(local_server, &config, profile, options, clock_now_us(), error)) {
        return false;
    }
    local_server->thread = SDL_CreateThread(serve, "server", local_server);
    return local_server->thread != NULL ||
           fail(error, "cannot start the server: %s", SDL_GetError());
}

bool local_server_shut_down(LocalServer *local_server)
{
    local_server->is_closing = true;
    return local_server->thread == NULL || local_server->is_closed;
}

void local_server_stop(LocalServer *local_server)
{
    local_server_shut_down(local_server);
    SDL_WaitThread(local_server->thread, NULL);
    server_free(local_server->server);
    net_transport_destroy(local_server->transport);
    net_sim_destroy(local_server->offline_network);
    if (local_server->archive != NULL &&
        archive_stop(local_server->archive, 3 * SECOND_US) != WRITER_STUCK) {
        archive_free(local_server->archive);
    }
}
