#include "client/app/play/local_server.h"

#include "base/log.h"
#include "proto/transport/enet.h"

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

    Address address = local_server->link->address;
    Invite *invite = &options->invite;
    *invite =
        (Invite){.port = address.port, .fingerprint = key_fingerprint(&config->key.public_key)};
    text_copy(invite->host, sizeof invite->host,
              host_text(address.host == HOST_ANY ? HOST_LOOPBACK : address.host).text);
    text_copy(options->join.password, sizeof options->join.password, config->password.text);
    return local_server->archive == NULL ||
           archive_start(local_server->archive, local_server->server, error);
}

bool local_server_start_private(LocalServer *local_server, const Catalog *catalog,
                                const Profile *profile, JoinOptions *options, int64_t now_us,
                                Error *error)
{
    local_server->link = enet_link_open(
        &(EnetLinkDef){.bind = {HOST_LOOPBACK, 0}, .max_peers = PRIVATE_PEERS}, error);
    if (local_server->link == NULL) {
        return false;
    }
    ServerConfig config = server_config(local_server->link, catalog);
    KeyPair unguessable = key_generate();
    text_copy(config.password.text, sizeof config.password.text,
              key_fingerprint(&unguessable.public_key).text);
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
    if (local_server->server != NULL && local_server->thread == NULL) {
        update(local_server, now_us);
    }
}

static int serve(void *context)
{
    LocalServer *local_server = context;
    while (!local_server->is_closing) {
        int64_t next_us = update(local_server, clock_now_us());
        enet_link_wait(local_server->link, min_int(next_us - clock_now_us(), TICK_US));
    }
    server_shut_down(local_server->server);
    for (int64_t end_us = clock_now_us() + SHUTDOWN_TIMEOUT_US;
         link_is_closing(local_server->link) && clock_now_us() < end_us;) {
        enet_link_wait(local_server->link, 10 * MS_US);
        server_update(local_server->server, clock_now_us());
    }
    local_server->is_closed = true;
    return 0;
}

static Link *open_first_free(Address address, Error *error)
{
    EnetLinkDef def = {address, HOSTED_PLAYERS + SPARE_PEERS};
    Link *link = enet_link_open(&def, error);
    for (int tried = 1; link == NULL && tried < HOST_PORTS && def.bind.port < UINT16_MAX; tried++) {
        def.bind.port++;
        link = enet_link_open(&def, &(Error){0});
    }
    return link;
}

bool local_server_start_host(LocalServer *local_server, const Catalog *catalog,
                             const Profile *profile, Address address, JoinOptions *options,
                             Error *error)
{
    local_server->link = open_first_free(address, error);
    if (local_server->link == NULL) {
        return false;
    }
    ServerConfig config = server_config(local_server->link, catalog);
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
    link_free(local_server->link);
    if (local_server->archive != NULL &&
        archive_stop(local_server->archive, 3 * SECOND_US) != WRITER_STUCK) {
        archive_free(local_server->archive);
    }
}
