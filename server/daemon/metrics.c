#include "server/daemon/metrics.h"

static const char *const transport_names[] = {"enet", "webrtc", "websocket"};

typedef struct MetricsSample {
    NetServerStats stats;
    Histogram tick_times, round_trips;
    uint64_t sent_bytes, received_bytes;
    NetWebStats web;
    uint32_t connections[COUNT_OF(transport_names)];
    WriterStats storage;
} MetricsSample;

typedef struct Metric {
    const char *name; /* a counter's ends in _total */
    const char *help;
    uint64_t value;
} Metric;

static void write_head(struct evbuffer *out, const char *name, const char *type, const char *help)
{
    evbuffer_add_printf(out, "# HELP carom_%s %s\n# TYPE carom_%s %s\n", name, help, name, type);
}

static void write_metrics(struct evbuffer *out, const Metric *metrics, size_t count)
{
    for (const Metric *metric = metrics; metric < metrics + count; metric++) {
        write_head(out, metric->name, strstr(metric->name, "_total") != NULL ? "counter" : "gauge",
                   metric->help);
        evbuffer_add_printf(out, "carom_%s %" PRIu64 "\n", metric->name, metric->value);
    }
}

static void write_plain_metrics(struct evbuffer *out, const Daemon *daemon,
                                const MetricsSample *sample)
{
    const Metric metrics[] = {
        {"players", "Connected players and spectators.", sample->stats.connected_members},
        {"held_places", "Places held for players who may come back.", sample->stats.held_members},
        {"max_players", "The limit on those two together.", daemon->config.max_players},
        {"rooms", "Open rooms.", sample->stats.rooms},
        {"draining", "1 once the server has been told to stop.", daemon->drain_end_us != 0},
        {"ticks_total", "Ticks of the server.", sample->stats.ticks},
        {"late_ticks_total", "Ticks played over a tick after they were due.",
         sample->stats.late_ticks},
        {"stalls_total", "Times that the server lost over 250 ms.", sample->stats.stalls},
        {"inputs_total", "Ticks played for players who were in touch.", sample->stats.inputs},
        {"late_inputs_total", "Those for which the input came too late.",
         sample->stats.late_inputs},
        {"desyncs_total", "Wrong hashes that clients reported.", sample->stats.desyncs},
        {"repairs_total", "Worlds sent to repair them.", sample->stats.repairs},
        {"resumes_total", "Places taken back on a new connection.", sample->stats.resumes},
        {"received_bytes_total", "UDP payload received, browsers' too.", sample->received_bytes},
        {"sent_bytes_total", "UDP payload sent, but not to browsers.", sample->sent_bytes},
        {"web_connections", "Open TCP connections of browsers.", sample->web.tcp_connections},
        {"web_files_total", "Files of the page that were asked for.", sample->web.requests},
        {"results_total", "Results stored.", sample->storage.results},
        {"results_posted_total", "Results that results-url has taken.", daemon->posts.successes},
        {"result_post_failures_total", "Posts to it that failed.", daemon->posts.failures},
        {"results_unposted", "Results that waited for it at the last try.", daemon->posts.waiting},
        {"storage_errors_total", "Writes that failed.", sample->storage.errors},
        {"storage_delays_total", "Writes that took over 2 s.", sample->storage.delays},
        {"storage_dropped_total", "Writes that found the queue full.", sample->storage.dropped},
        {"log_lines_dropped_total", "Log lines left out.", log_lines_dropped()},
    };
    write_metrics(out, metrics, COUNT_OF(metrics));
}

/* A front's own `players` and `rooms` are 0, so that a sum over the fleet counts nobody twice. */
static void write_front_metrics(struct evbuffer *out, Daemon *daemon)
{
    static const char *const conditions[] = {"starting", "ready",    "allocated",
                                             "outdated", "draining", "lost"};
    const Front *front = &daemon->front;
    daemon_lock(daemon);
    FleetTotals totals = directory_totals(&front->directory);
    const Metric metrics[] = {
        {"fleet_players", "Connected players and spectators of all game servers.", totals.players},
        {"fleet_rooms", "Their open rooms.", totals.rooms},
        {"fleet_waiting_rooms", "Rooms that wait for a game server.",
         bookings_waiting(&front->bookings, NULL)},
        {"fleet_full", "1 while no game server is free for them.", front->is_full},
        {"fleet_referrals_total", "Players who were sent to a game server.", front->referrals},
        {"fleet_allocations_total", "Allocations that Agones granted.", daemon->fleet.allocations},
        {"fleet_api_failures_total", "Calls to Kubernetes that failed.",
         daemon->fleet.api_failures},
    };
    daemon_unlock(daemon);
    write_metrics(out, metrics, COUNT_OF(metrics));
    write_head(out, "fleet_servers", "gauge", "Game servers, by state.");
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        uint32_t count = 0;
        for (const GameServer *each = front->directory.servers; each != NULL; each = each->next) {
            count += strcmp(game_server_condition(each), conditions[i]) == 0;
        }
        evbuffer_add_printf(out, "carom_fleet_servers{state=\"%s\"} %u\n", conditions[i], count);
    }
}

static void write_game_server_metrics(struct evbuffer *out, Daemon *daemon)
{
    daemon_lock(daemon);
    const Metric metrics[] = {
        {"front_reached", "1 if the front took the last report.", daemon->fleet.reaches_front},
        {"front_unsent_results", "Results that the front has yet to store.",
         daemon->outbox.results.count},
        {"front_dropped_total", "Records that were given up on.", daemon->outbox.dropped},
    };
    daemon_unlock(daemon);
    write_metrics(out, metrics, COUNT_OF(metrics));
}

static void write_by_reason(struct evbuffer *out, const char *name, const char *reason,
                            uint64_t value)
{
    evbuffer_add_printf(out, "carom_%s{reason=\"%s\"} %" PRIu64 "\n", name, reason, value);
}

static void write_refusals(struct evbuffer *out, const NetServerStats *stats)
{
    static const char *const reasons[NET_ERROR_LIMIT] = {
        [NET_ERROR_BAD_REQUEST] = "bad_request",
        [NET_ERROR_VERSION] = "version",
        [NET_ERROR_PASSWORD] = "password",
        [NET_ERROR_FULL] = "full",
        [NET_ERROR_NO_ROOM] = "no_such_room",
        [NET_ERROR_NO_LEVEL] = "no_such_table",
        [NET_ERROR_SHUTDOWN] = "draining",
        [NET_ERROR_BANNED] = "banned",
        [NET_ERROR_RATE] = "rate",
        [NET_ERROR_REFUSED] = "not_allowed",
    };
    write_head(out, "refusals_total", "counter", "Joins that were refused.");
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (reasons[i] != NULL) {
            write_by_reason(out, "refusals_total", reasons[i], stats->refusals[i]);
        }
    }
}

static void write_drops(struct evbuffer *out, const NetDrops *drops)
{
    static const char name[] = "dropped_packets_total";
    write_head(out, name, "counter", "Datagrams and messages that were thrown away.");
    write_by_reason(out, name, "junk", drops->junk);
    write_by_reason(out, name, "bad_cookie", drops->bad_cookies);
    write_by_reason(out, name, "forged", drops->forged);
    write_by_reason(out, name, "replayed", drops->replayed);
    write_by_reason(out, name, "malformed", drops->malformed);
    write_by_reason(out, name, "out_of_window", drops->out_of_window);
    write_by_reason(out, name, "over_rate", drops->over_rate);
}

static void write_web_drops(struct evbuffer *out, const NetWebStats *stats)
{
    static const char name[] = "web_dropped_total";
    write_head(out, name, "counter",
               "Datagrams and connections of browsers that were thrown away.");
    for (NetWebDrop drop = 0; drop < NET_WEB_DROP_COUNT; drop++) {
        write_by_reason(out, name, net_web_drop_name(drop), stats->drops[drop]);
    }
}

static void count_connection(void *context, const MemberInfo *member)
{
    for (size_t i = 0; member->is_connected && i < COUNT_OF(transport_names); i++) {
        ((MetricsSample *)context)->connections[i] +=
            strcmp(member->transport, transport_names[i]) == 0;
    }
}

static void write_connections(struct evbuffer *out, const MetricsSample *sample)
{
    write_head(out, "connections", "gauge", "Connected players and spectators, by transport.");
    for (size_t i = 0; i < COUNT_OF(transport_names); i++) {
        evbuffer_add_printf(out, "carom_connections{transport=\"%s\"} %u\n", transport_names[i],
                            sample->connections[i]);
    }
}

static void write_histogram(struct evbuffer *out, const char *name, const char *help,
                            const Histogram *histogram)
{
    write_head(out, name, "histogram", help);
    uint64_t within = 0;
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
        within += histogram->buckets[i];
        evbuffer_add_printf(out, "carom_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                            (double)(histogram->first_us << i) / SECOND_US, within);
    }
    evbuffer_add_printf(out,
                        "carom_%s_bucket{le=\"+Inf\"} %" PRIu64
                        "\ncarom_%s_sum %.6f\ncarom_%s_count %" PRIu64 "\n",
                        name, histogram->count, name, (double)histogram->sum_us / SECOND_US, name,
                        histogram->count);
}

void metrics_write(Daemon *daemon, struct evbuffer *out)
{
    const NetTransport *transport = daemon->config.transport;
    daemon_lock(daemon);
    MetricsSample sample = {
        daemon_stats(daemon),  daemon->tick_times,        *server_round_trips(daemon->server),
        transport->sent_bytes, transport->received_bytes, daemon_web_stats(daemon)};
    server_each_member(daemon->server, count_connection, &sample);
    daemon_unlock(daemon);
    if (daemon->folder.archive != NULL) {
        sample.storage = archive_stats(daemon->folder.archive);
    }
    write_head(out, "build_info", "gauge", "The release and the simulation id.");
    evbuffer_add_printf(out,
                        "carom_build_info{version=\"%s\",simulation_id=\"%016" PRIx64 "\"} 1\n",
                        CAROM_VERSION, daemon->catalog.simulation_id);
    write_plain_metrics(out, daemon, &sample);
    if (daemon->settings.front) {
        write_front_metrics(out, daemon);
    } else if (daemon->config.needs_tickets) {
        write_game_server_metrics(out, daemon);
    }
    write_refusals(out, &sample.stats);
    write_drops(out, &sample.stats.drops);
    write_web_drops(out, &sample.web);
    write_connections(out, &sample);
    write_histogram(out, "tick_seconds", "The time to play a tick of every room and send it.",
                    &sample.tick_times);
    write_histogram(out, "round_trip_seconds", "Each player's round trip, once a second.",
                    &sample.round_trips);
}
