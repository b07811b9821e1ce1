#include "client/app/desktop/hosted_server.h"

#include "base/memory.h"
#include "client/app/play/local_server.h"
#include "proto/carom/interfaces.h"
#include "server/hosting/port_map.h"
#include "server/hosting/udp_batch.h"
#include "server/hosting/web_host.h"

#include <SDL.h>

enum { HOSTED_PLAYERS = 32 };

#define SHUTDOWN_TIMEOUT_US (400 * MS_US)

typedef struct HostedServer {
    Host host;
    char room[ROOM_CODE_SIZE];
    LocalServer local;
    WebHost web;
    PortMap *port_map;
    SDL_Thread *thread;
    atomic_bool is_closing, is_closed;
} HostedServer;

static int serve(void *context)
{
    HostedServer *self = context;
    Server *server = self->local.server;
    while (!self->is_closing) {
        int64_t next_us = local_server_update(&self->local, clock_now_us());
        server_wait(server, min_int(next_us - clock_now_us(), TICK_US));
    }
    server_shut_down(server);
    for (int64_t end_us = clock_now_us() + SHUTDOWN_TIMEOUT_US;
         server_is_closing(server) && clock_now_us() < end_us;) {
        server_wait(server, 10 * MS_US);
        server_update(server, clock_now_us());
    }
    self->is_closed = true;
    return 0;
}

static Reach reach(Host *host)
{
    return port_map_reach(((HostedServer *)host)->port_map);
}

static bool shut_down(Host *host)
{
    HostedServer *self = (HostedServer *)host;
    self->is_closing = true;
    return self->is_closed;
}

static void free_host(Host *host)
{
    HostedServer *self = (HostedServer *)host;
    shut_down(host);
    SDL_WaitThread(self->thread, NULL);
    port_map_free(self->port_map);
    server_free(self->local.server);
    self->local.server = NULL;
    web_host_close(&self->web);
    local_server_stop(&self->local);
    free(self);
}

static bool allows_room(void *context, const char *code)
{
    return strcmp(code, ((HostedServer *)context)->room) == 0;
}

static bool lists_room(void *context, NetAddress address)
{
    return ((HostedServer *)context)->host.is_listed && interfaces_are_near(address);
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

static void open_to_browsers(HostedServer *self, const Profile *profile, ServerConfig *config)
{
    Error *problem = &self->host.page_problem;
    Path folder;
    Path certificate;
    const char *chosen = SDL_getenv("CAROM_WEB_DIR");
    if (chosen != NULL ? !text_copy(folder.text, sizeof folder.text, chosen)
                       : !page_find(&folder, "carom")) {
        fail(problem, "the page is not installed. Run ./run web in Carom's source, and host again");
    } else if (profile_prepare_file(profile, "host.pem", &certificate, problem)) {
        web_host_open(&self->web, &(WebHostDef){folder.text, certificate.text}, config, problem);
    }
}

static bool start(HostedServer *self, const Catalog *catalog, const Profile *profile,
                  JoinOptions *options, Error *error)
{
    ServerConfig config = server_config(self->local.transport, catalog);
    udp_reply_from_address_reached(config.transport);
    config.goodbye = "the host has ended the game";
    config.max_players = HOSTED_PLAYERS;
    config.access = (AccessPolicy){self, NULL, allows_room, lists_room};
    if (options->join.name[0] != '\0') {
        text_copy(config.live.name, sizeof config.live.name, options->join.name);
    }
    room_code_generate(self->room);
    text_copy(options->join.room, sizeof options->join.room, self->room);
    open_to_browsers(self, profile, &config);
    /* The host's key is kept in a file, because the clients that join remember it. */
    Path path;
    if (!profile_prepare_file(profile, "host.key", &path, error) ||
        !key_load_or_create(path.text, &config.key, error)) {
        return false;
    }
    local_server_start(&self->local, &config, profile, options, clock_now_us());
    self->thread = SDL_CreateThread(serve, "server", self);
    return self->thread != NULL || fail(error, "cannot start the server: %s", SDL_GetError());
}

Host *hosted_server_start(const Catalog *catalog, const Profile *profile,
                          const PlayerSettings *settings, JoinOptions *options, Error *error)
{
    HostedServer *self = must_allocate(1, sizeof *self);
    self->host.reach = reach;
    self->host.shut_down = shut_down;
    self->host.free = free_host;
    self->local.transport = open_first_free(settings->host_address, error);
    if (self->local.transport == NULL || !start(self, catalog, profile, options, error)) {
        free_host(&self->host);
        return NULL;
    }
    self->port_map =
        port_map_start(&(PortMapDef){self->local.transport->address, self->web.gateway != NULL,
                                     settings->maps_port, DEFAULT_LEASE_SECONDS});
    return &self->host;
}
