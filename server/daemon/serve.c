/* The tick thread: runs the server core on a real socket and the real clock, until it is to stop.
 */
#include "base/memory.h"
#include "base/stop.h"
#include "server/daemon/admin_thread.h"
#include "server/daemon/announce.h"
#include "server/daemon/browsers.h"
#include "server/daemon/commands.h"

#include <signal.h>
#include <unistd.h>

static const char about[] =
    "Usage: carom-server [OPTIONS]\n"
    "   or: carom-server status ADDRESS [--json]\n"
    "   or: carom-server health [OPTIONS]\n"
    "   or: carom-server check [OPTIONS]\n"
    "   or: carom-server admin VERB (see admin --help)\n"
    "   or: carom-server check-table FILE... [--json] [--picture FILE.svg]\n"
    "   or: carom-server replay info|verify FILE [--json]\n"
    "   or: carom-server ratings [--rebuild] [OPTIONS]\n"
    "\n"
    "Hosts Carom matches, and prints the invite and the link that players join with.\n";

/* These two timeouts add up to less than the 10 s that a container engine allows for stopping. */
#define DISCONNECT_US SECOND_US
#define DISK_TIMEOUT_US (7 * SECOND_US)

/* Waking up costs as much as handling dozens of datagrams, so a server with this many players
 * sleeps and lets them gather. */
enum { BUSY_PLAYERS = 64 };
#define BUSY_SLEEP_US (4 * MS_US)
#define QUIET_SLEEP_US MS_US

/* Returns when the next tick is due. */
static int64_t update(Daemon *daemon)
{
    const NetServerStats *stats = server_stats(daemon->server);
    uint64_t ticks = stats->ticks;
    int64_t started_us = clock_now_us();
    if (daemon->folder.archive != NULL) {
        archive_report(daemon->folder.archive, daemon->server);
    }
    int64_t next_us = daemon_update(daemon, started_us);
    daemon->ticked_us = clock_now_us();
    if (stats->ticks != ticks && stats->rooms > 0) {
        histogram_add(&daemon->tick_times, daemon->ticked_us - started_us);
    }
    return next_us;
}

static void wait_for_work(const Daemon *daemon, int64_t until_us, bool is_busy)
{
    clock_sleep_us(min_int(is_busy ? BUSY_SLEEP_US : QUIET_SLEEP_US, until_us - clock_now_us()));
    if (!is_busy) {
        server_wait(daemon->server, until_us - clock_now_us());
    }
}

static void run(Daemon *daemon)
{
    NetAddress announced = {0};
    for (bool has_seen_signal = false;;) {
        announce_invite(daemon, &announced);
        if (stop_requested() && !has_seen_signal) {
            has_seen_signal = true;
            daemon_drain(daemon, daemon->drain_seconds);
        }
        daemon_lock(daemon);
        bool is_over = daemon->drain_end_us != 0 &&
                       (clock_now_us() >= daemon->drain_end_us ||
                        server_is_drained(daemon->server) || stop_requested_again());
        int64_t next_us = is_over ? 0 : update(daemon);
        bool is_busy = server_stats(daemon->server)->connected_members >= BUSY_PLAYERS;
        daemon_unlock(daemon);
        if (is_over) {
            return;
        }
        wait_for_work(daemon, next_us, is_busy);
    }
}

static void disconnect_players(Daemon *daemon)
{
    daemon_lock(daemon);
    server_shut_down(daemon->server);
    for (int64_t end_us = clock_now_us() + DISCONNECT_US;
         server_is_closing(daemon->server) && clock_now_us() < end_us;) {
        server_wait(daemon->server, 10 * MS_US);
        daemon_update(daemon, clock_now_us());
    }
    daemon_unlock(daemon);
}

static void log_totals(const NetServerStats *stats)
{
    const NetDrops *drops = &stats->drops;
    uint64_t refusals = 0;
    for (size_t i = 0; i < COUNT_OF(stats->refusals); i++) {
        refusals += stats->refusals[i];
    }
    log_event(&(LogEvent){"stop"},
              "stopped: refusals=%" PRIu64 " repairs=%" PRIu64 "; dropped junk=%" PRIu64
              " bad_cookies=%" PRIu64 " forged=%" PRIu64 " replayed=%" PRIu64 " malformed=%" PRIu64
              " out_of_window=%" PRIu64 " over_rate=%" PRIu64,
              refusals, stats->repairs, drops->junk, drops->bad_cookies, drops->forged,
              drops->replayed, drops->malformed, drops->out_of_window, drops->over_rate);
}

/* Stops the archive, and returns whether everything essential was stored. */
static bool finish_writing(Archive *archive)
{
    WriterEnd end = archive_stop(archive, DISK_TIMEOUT_US);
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

/* A pod's data dies with it, so only a second signal cuts this short. It goes on ticking, for the
 * health checks. Returns whether the front has everything. */
static bool hand_over_to_front(Daemon *daemon)
{
    for (int64_t warn_us = clock_now_us() + 3 * SECOND_US;; clock_sleep_us(10 * MS_US)) {
        daemon_lock(daemon);
        update(daemon);
        bool is_done = outbox_is_empty(&daemon->outbox);
        uint32_t results = daemon->outbox.results.count;
        daemon_unlock(daemon);
        if (is_done || stop_requested_again()) {
            if (results > 0) {
                log_error("results that the front does not have, and that are lost: %u", results);
            }
            return results == 0;
        }
        if (clock_now_us() >= warn_us) {
            warn_us = INT64_MAX;
            log_warning("the server stops only when the front has its records, with %u results",
                        results);
        }
    }
}

/* Returns the exit status. */
static int serve(Daemon *daemon)
{
    Error error;
    bool is_started = daemon_open(daemon, &error) && browsers_open(daemon, &error) &&
                      daemon_start(daemon, &error);
    AdminThread *admin = is_started ? admin_thread_open(daemon, &error) : NULL;
    if (admin != NULL) {
        log_info("carom-server %s is listening on UDP %s", CAROM_VERSION,
                 net_address_text(daemon->config.transport->address).text);
        run(daemon);
    } else {
        log_error("%s", error.text);
    }
    if (daemon->server == NULL) {
        return EXIT_FAILED;
    }
    disconnect_players(daemon);
    bool is_stored = daemon->folder.archive == NULL || finish_writing(daemon->folder.archive);
    bool has_run = admin != NULL;
    is_stored &= !has_run || hand_over_to_front(daemon);
    admin_thread_close(admin);
    NetServerStats totals = daemon_stats(daemon);
    log_totals(&totals);
    return has_run && is_stored ? EXIT_OK : EXIT_FAILED;
}

int command_serve(int argc, char **argv)
{
    static Daemon daemon;
    int status = EXIT_OK;
    if (!settings_read(&daemon.settings, &(Command){"carom-server", about}, argc, argv, &status)) {
        return status;
    }
    log_start(NULL, LOG_INFO);
    log_serve(daemon.settings.log_as);
    settings_log_warnings(&daemon.settings);
    daemon.argc = argc;
    daemon.argv = argv;
    stop_catch_signals();
    signal(SIGHUP, SIG_IGN); /* until the admin thread takes it as a reload */
    status = serve(&daemon);
    daemon_close(&daemon);
    return status;
}
