#include "client/app/play/embedded.h"

#include "base/log.h"
#include "proto/transport/enet.h"

#include <sodium.h>

enum { PRIVATE_PEERS = 8, HOSTED_PLAYERS = 32 };

#define GOODBYE_US (400 * MS_US)

static bool prepare_path(const Profile *profile, const char *name, Path *path, Error *error)
{
    return folder_create(profile->folder.text, error) &&
           path_join(path, profile->folder.text, name, error);
}

Records *embedded_open_records(const Profile *profile, Error *error)
{
    Path path;
    return prepare_path(profile, "scores.db", &path, error) ? records_open(path.text, error) : NULL;
}

/* A game is worth playing without it. */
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

static bool start(Embedded *embedded, ServerConfig *config, const Profile *profile,
                  JoinOptions *options, int64_t now_us, Error *error)
{
    config->seed = randombytes_random();
    embedded->archive = open_archive(config->catalog, profile);
    config->storage =
        embedded->archive != NULL ? archive_hooks(embedded->archive) : (StorageHooks){0};
    embedded->server = server_create(config, now_us);

    Address address = embedded->link->address;
    Invite *invite = &options->invite;
    *invite =
        (Invite){.port = address.port, .fingerprint = key_fingerprint(&config->key.public_key)};
    text_copy(invite->host, sizeof invite->host,
              host_text(address.host == HOST_ANY ? HOST_LOOPBACK : address.host).text);
    text_copy(options->join.password, sizeof options->join.password, config->password.text);
    return embedded->archive == NULL || archive_start(embedded->archive, embedded->server, error);
}

bool embedded_start_private(Embedded *embedded, const Catalog *catalog, const Profile *profile,
                            JoinOptions *options, int64_t now_us, Error *error)
{
    embedded->link = enet_link_open(
        &(EnetLinkDef){.bind = {HOST_LOOPBACK, 0}, .max_peers = PRIVATE_PEERS}, error);
    if (embedded->link == NULL) {
        return false;
    }
    ServerConfig config = server_config(embedded->link, catalog);
    KeyPair unguessable = key_generate();
    text_copy(config.password.text, sizeof config.password.text,
              key_fingerprint(&unguessable.public_key).text);
    return start(embedded, &config, profile, options, now_us, error);
}

/* Returns when it is next due. */
static int64_t update(Embedded *embedded, int64_t now_us)
{
    if (embedded->archive != NULL) {
        archive_report(embedded->archive, embedded->server);
    }
    return server_update(embedded->server, now_us);
}

void embedded_update(Embedded *embedded, int64_t now_us)
{
    if (embedded->server != NULL && embedded->thread == NULL) {
        update(embedded, now_us);
    }
}

static int serve(void *context)
{
    Embedded *embedded = context;
    while (!embedded->is_closing) {
        int64_t next_us = update(embedded, clock_now_us());
        enet_link_wait(embedded->link, min_int(next_us - clock_now_us(), TICK_US));
    }
    server_shut_down(embedded->server);
    for (int64_t end_us = clock_now_us() + GOODBYE_US;
         link_is_closing(embedded->link) && clock_now_us() < end_us;) {
        enet_link_wait(embedded->link, 10 * MS_US);
        server_update(embedded->server, clock_now_us());
    }
    embedded->is_closed = true;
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

bool embedded_start_host(Embedded *embedded, const Catalog *catalog, const Profile *profile,
                         Address address, JoinOptions *options, Error *error)
{
    embedded->link = open_first_free(address, error);
    if (embedded->link == NULL) {
        return false;
    }
    ServerConfig config = server_config(embedded->link, catalog);
    config.goodbye = "the host has ended the game";
    config.max_players = config.max_rooms = HOSTED_PLAYERS;
    if (options->join.name[0] != '\0') {
        text_copy(config.name, sizeof config.name, options->join.name);
    }
    /* Friends remember the key. */
    Path path;
    if (!prepare_path(profile, "host.key", &path, error) ||
        !key_load_or_create(path.text, &config.key, error) ||
        !start(embedded, &config, profile, options, clock_now_us(), error)) {
        return false;
    }
    embedded->thread = SDL_CreateThread(serve, "server", embedded);
    return embedded->thread != NULL || fail(error, "cannot start the server: %s", SDL_GetError());
}

bool embedded_close(Embedded *embedded)
{
    embedded->is_closing = true;
    return embedded->thread == NULL || embedded->is_closed;
}

void embedded_stop(Embedded *embedded)
{
    embedded_close(embedded);
    SDL_WaitThread(embedded->thread, NULL);
    server_free(embedded->server);
    link_free(embedded->link);
    if (embedded->archive != NULL &&
        archive_stop(embedded->archive, 3 * SECOND_US) != WRITER_STUCK) {
        archive_free(embedded->archive);
    }
}
