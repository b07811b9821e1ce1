/* Runs the server core on a real socket and the real clock, until a signal stops it. */
#include "base/files.h"
#include "base/log.h"
#include "base/options.h"
#include "base/stop.h"
#include "game/scalar.h"
#include "proto/enet_link.h"
#include "server/core/server.h"
#include "server/daemon/announce.h"
#include "server/daemon/commands.h"

#include <inttypes.h>
#include <sodium.h>

/* ENet's default of 256 KiB overflows between two ticks at some hundreds of players. */
enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

#define GOODBYE_US SECOND_US

static bool load_key(const Settings *settings, KeyPair *key, Error *error)
{
    Path folder;
    Path file;
    if (settings->data_dir != NULL && strcmp(settings->data_dir, "none") == 0) {
        log_info("with no data folder, the key and so the invite change at each start");
        return true;
    }
    if (settings->data_dir == NULL && !path_in_data_home(&folder, "carom-server", error)) {
        return fail(error, "%s; give --data-dir", error->text);
    }
    const char *data_dir = settings->data_dir != NULL ? settings->data_dir : folder.text;
    return folder_create(data_dir, error) && path_join(&file, data_dir, "server.key", error) &&
           key_load_or_create(file.text, key, error);
}

static bool configure(const Settings *settings, ServerConfig *config, Error *error)
{
    text_copy(config->name, sizeof config->name, settings->clean_name);
    config->max_players = (uint32_t)settings->max_players;
    config->max_rooms = (uint32_t)settings->max_rooms;
    config->max_per_address = (uint32_t)settings->max_per_address;
    config->score_limit = (uint32_t)settings->score_limit;
    config->seed = randombytes_random();
    return load_key(settings, &config->key, error) &&
           (settings->password_file == NULL ||
            password_load(settings->password_file, &config->password, error));
}

static Link *open_link(const Settings *settings, Error *error)
{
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

static void log_totals(const ServerStats *stats)
{
    const Drops *drops = &stats->drops;
    log_info("stopped: refusals=%" PRIu64 " repairs=%" PRIu64 "; dropped junk=%" PRIu64
             " bad_cookies=%" PRIu64 " forged=%" PRIu64 " replayed=%" PRIu64 " malformed=%" PRIu64
             " out_of_window=%" PRIu64 " over_rate=%" PRIu64,
             stats->refusals, stats->repairs, drops->junk, drops->bad_cookies, drops->forged,
             drops->replayed, drops->malformed, drops->out_of_window, drops->over_rate);
}

static void run(Server *server, const Link *link)
{
    while (!stop_requested()) {
        int64_t next_us = server_update(server, clock_now_us());
        enet_link_wait(link, next_us - clock_now_us());
    }
    server_shut_down(server);
    for (int64_t end_us = clock_now_us() + GOODBYE_US;
         link_is_closing(link) && clock_now_us() < end_us;) {
        enet_link_wait(link, 10 * MS_US);
        server_update(server, clock_now_us());
    }
    log_totals(server_stats(server));
}

int command_serve(int argc, char **argv)
{
    Settings settings;
    int status = EXIT_OK;
    if (!settings_read(&settings, argc, argv, &status)) {
        return status;
    }
    log_start(NULL, LOG_INFO);
    stop_catch_signals();
    Catalog catalog;
    catalog_open(&catalog);
    ServerConfig config = server_config(NULL, &catalog);
    Error error;
    if ((settings.tables == NULL || catalog_add_folder(&catalog, settings.tables, &error)) &&
        configure(&settings, &config, &error) &&
        (config.link = open_link(&settings, &error)) != NULL) {
        Server *server = server_create(&config, clock_now_us());
        log_info("carom-server %s is listening on UDP %s", CAROM_VERSION,
                 address_text(config.link->address).text);
        announce_invite(&settings, config.link->address, &config.key.public_key);
        run(server, config.link);
        server_free(server);
        link_free(config.link);
    } else {
        log_error("%s", error.text);
        status = EXIT_FAILED;
    }
    catalog_close(&catalog);
    return status;
}
