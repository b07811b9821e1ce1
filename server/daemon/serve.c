/* Runs the server core on a real socket and the real clock, until a signal stops it. */
#include "base/log.h"
#include "base/options.h"
#include "base/stop.h"
#include "game/scalar.h"
#include "proto/enet_link.h"
#include "server/daemon/announce.h"
#include "server/daemon/commands.h"
#include "server/daemon/data_folder.h"

#include <inttypes.h>
#include <sodium.h>
#include <unistd.h>

/* ENet's default of 256 KiB overflows between two ticks at some hundreds of players. */
enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

#define GOODBYE_US SECOND_US

/* With the goodbye, within the 10 s that a container engine gives. */
#define DISK_PATIENCE_US (8 * SECOND_US)

typedef struct Daemon {
    Settings settings;
    Catalog catalog;
    ServerConfig config;
    DataFolder folder;
    Server *server;
} Daemon;

static bool configure(const Settings *settings, ServerConfig *config, Error *error)
{
    text_copy(config->name, sizeof config->name, settings->clean_name);
    config->max_players = (uint32_t)settings->max_players;
    config->max_rooms = (uint32_t)settings->max_rooms;
    config->max_per_address = (uint32_t)settings->max_per_address;
    config->score_limit = (uint32_t)settings->score_limit;
    config->seed = randombytes_random();
    return settings->password_file == NULL ||
           password_load(settings->password_file, &config->password, error);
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

static bool start(Daemon *d, Error *error)
{
    const Settings *settings = &d->settings;
    if ((settings->tables != NULL && !catalog_add_folder(&d->catalog, settings->tables, error)) ||
        !configure(settings, &d->config, error) ||
        (d->config.link = open_link(settings, error)) == NULL ||
        !data_folder_open(&d->folder, settings, &d->config, error)) {
        return false;
    }
    d->server = server_create(&d->config, clock_now_us());
    if (d->folder.archive != NULL && !archive_start(d->folder.archive, d->server, error)) {
        return false;
    }
    log_info("carom-server %s is listening on UDP %s", CAROM_VERSION,
             address_text(d->config.link->address).text);
    announce_invite(settings, d->config.link->address, &d->config.key.public_key);
    return true;
}

static void serve_a_moment(Daemon *d)
{
    if (d->folder.archive != NULL) {
        archive_report(d->folder.archive, d->server);
    }
    int64_t next_us = server_update(d->server, clock_now_us());
    enet_link_wait(d->config.link, next_us - clock_now_us());
}

static void drain(Daemon *d)
{
    int64_t end_us = clock_now_us() + (int64_t)(d->settings.drain_seconds * SECOND_US);
    log_info("draining: running matches have %g s to finish; a second signal stops at once",
             d->settings.drain_seconds);
    server_drain(d->server);
    while (clock_now_us() < end_us && !server_is_drained(d->server) && !stop_requested_again()) {
        serve_a_moment(d);
    }
}

/* Returns whether all that had to be stored was. */
static bool finish_writing(Archive *archive)
{
    WriterEnd end = archive_stop(archive, DISK_PATIENCE_US);
    WriterStats stats = archive_stats(archive);
    log_info("stored: results=%" PRIu64 " checkpoints=%" PRIu64 " chunks=%" PRIu64
             "; storage_errors=%" PRIu64 " storage_delays=%" PRIu64 " storage_dropped=%" PRIu64,
             stats.results, stats.checkpoints, stats.chunks, stats.errors, stats.delays,
             stats.dropped);
    if (end != WRITER_DONE) {
        log_error("the last checkpoint failed%s, so rooms will be restored as they were before",
                  end == WRITER_STUCK ? ": the disk does not answer" : "");
    }
    if (end == WRITER_STUCK) {
        _exit(EXIT_FAILED);
    }
    return end == WRITER_DONE;
}

static bool stop(Daemon *d)
{
    const Link *link = d->config.link;
    server_shut_down(d->server);
    for (int64_t end_us = clock_now_us() + GOODBYE_US;
         link_is_closing(link) && clock_now_us() < end_us;) {
        enet_link_wait(link, 10 * MS_US);
        server_update(d->server, clock_now_us());
    }
    bool is_stored = d->folder.archive == NULL || finish_writing(d->folder.archive);
    log_totals(server_stats(d->server));
    return is_stored;
}

static bool run(Daemon *d)
{
    while (!stop_requested()) {
        serve_a_moment(d);
    }
    if (d->settings.drain_seconds > 0) {
        drain(d);
    }
    return stop(d);
}

int command_serve(int argc, char **argv)
{
    Daemon d = {.folder.lock = -1};
    int status = EXIT_OK;
    if (!settings_read(&d.settings, argc, argv, &status)) {
        return status;
    }
    log_start(NULL, LOG_INFO);
    stop_catch_signals();
    catalog_open(&d.catalog);
    d.config = server_config(NULL, &d.catalog);
    Error error;
    bool is_started = start(&d, &error);
    if (!is_started) {
        log_error("%s", error.text);
    }
    status = is_started && run(&d) ? EXIT_OK : EXIT_FAILED;
    server_free(d.server);
    link_free(d.config.link);
    data_folder_close(&d.folder);
    catalog_close(&d.catalog);
    return status;
}
