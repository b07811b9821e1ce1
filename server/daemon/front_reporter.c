#include "server/daemon/front_reporter.h"

#include "base/memory.h"
#include "server/daemon/fleet_policy.h"
#include "server/daemon/http_client.h"
#include "server/fleet/fleet_orders.h"
#include "server/fleet/report.h"

enum {
    CALL_SECONDS = 10,
    /* The front's name is looked up again only after this many failures in a row, so that a slow
     * name server cannot make a healthy game server seem lost. */
    FAILURES_PER_LOOKUP = 50,
    SILENT_SECONDS = 2,
    MAX_REPLY_BYTES = 64 * 1024 * 1024,
    /* No more results are added to a report of this size. */
    ENOUGH_BYTES = 2 * 1024 * 1024,
};

#define POLL_US (50 * MS_US)
/* Between reports while a result waits for its receipt, or the last one failed. */
#define HURRIED_US (200 * MS_US)
/* A new server is refused until the front has heard of it from Agones, so at first no failure is
 * logged. */
#define QUIET_START_US (3 * SECOND_US)

struct FrontReporter {
    Daemon *daemon;
    HttpClient *client;
    struct event *timer;
    int64_t started_us;
    bool is_calling;
    int64_t called_us;
    int64_t census_us; /* of the last that is thought to have arrived */
    NetAddress front;  /* where it last answered; zeros before that */
    uint32_t failures; /* in a row */
    bool has_keys;
    bool is_pinned; /* a front with these keys has taken a report, and no other is trusted */
    PairKeys keys;
    OrderLog orders;
    uint64_t policy;
    bool has_new_policy; /* of which the front has yet to hear that it is in force */
    Error problem;       /* the last that was logged; empty after a success */
};

static void note_failure(FrontReporter *reporter, const HttpReply *reply, const char *problem)
{
    Daemon *daemon = reporter->daemon;
    Error why = http_reply_explain(problem, reply->problem != NULL ? reply->body : (Bytes){0});
    if (strcmp(reporter->problem.text, why.text) != 0 &&
        clock_now_us() - reporter->started_us >= QUIET_START_US) {
        reporter->problem = why;
        log_event(&(LogEvent){"front_failure", {{"reason", why.text}}, LOG_WARNING},
                  "reports are not reaching the front at %s, and will be tried again: %s",
                  daemon->settings.front_target.authority, why.text);
    }
    daemon->fleet.reaches_front = false;
    reporter->census_us = 0;
    reporter->has_keys = reporter->is_pinned;
    reporter->failures++;
    daemon_lock(daemon);
    server_excuse_absent(daemon->server);
    outbox_make_results_due(&daemon->outbox);
    daemon_unlock(daemon);
}

static void note_success(FrontReporter *reporter, const HttpReply *reply)
{
    if (!reporter->daemon->fleet.reaches_front) {
        log_event(&(LogEvent){"front_contact"}, "reports are reaching the front at %s",
                  reporter->daemon->settings.front_target.authority);
    }
    reporter->daemon->fleet.reaches_front = true;
    reporter->problem = (Error){0};
    reporter->front = reply->peer;
    reporter->failures = 0;
    reporter->is_pinned = true;
}

static void call(FrontReporter *reporter, const char *target, const MessageList *body,
                 void (*done)(void *context, const HttpReply *reply))
{
    Url url = reporter->daemon->settings.front_target;
    text_copy(url.target, sizeof url.target, target);
    if (reporter->front.port != 0 && (reporter->failures + 1) % FAILURES_PER_LOOKUP != 0) {
        text_copy(url.host, sizeof url.host, net_address_host_text(reporter->front).text);
    }
    reporter->is_calling = true;
    http_client_call(
        reporter->client,
        &(HttpCall){&url, .media_type = body != NULL ? "application/octet-stream" : NULL,
                    .body = body != NULL ? message_list_bytes(body) : (Bytes){0},
                    .seconds = CALL_SECONDS, .silent_seconds = SILENT_SECONDS, .is_ipv4_only = true,
                    .most_bytes = MAX_REPLY_BYTES, .done = done, .context = reporter});
}

static bool follow_answer(FrontReporter *reporter, ByteReader *answer)
{
    Daemon *daemon = reporter->daemon;
    FromFront message;
    if (!message_list_read(answer, FromFront_fields, &message) ||
        message.which_kind != FromFront_state_tag ||
        message.kind.state.answers_us != reporter->called_us) {
        return false;
    }
    FrontState state = message.kind.state;
    FleetPolicy policy = {0};
    while (message_list_read(answer, FromFront_fields, &message)) {
        fleet_policy_add(&policy, &message);
        if (message.which_kind == FromFront_order_tag) {
            daemon_lock(daemon);
            fleet_order_follow(&reporter->orders, state.run, &message.kind.order, daemon->server,
                               &daemon->outbox);
            daemon_unlock(daemon);
        }
    }
    reporter->has_new_policy = policy.has_settings && !answer->failed;
    if (reporter->has_new_policy) {
        fleet_policy_apply(&policy, daemon);
        reporter->policy = state.policy;
    }
    fleet_policy_clear(&policy);
    daemon_lock(daemon);
    outbox_remove_events(&daemon->outbox, state.last_event);
    daemon_unlock(daemon);
    if (state.must_drain && daemon->drain_end_us == 0) {
        daemon_drain(daemon, daemon_usual_drain(daemon));
    }
    return !answer->failed;
}

static void on_answer(void *context, const HttpReply *reply)
{
    FrontReporter *reporter = context;
    MessageList envelope = {0};
    ByteReader answer = {0};
    reporter->is_calling = false;
    message_list_add_bytes(&envelope, reply->body);
    if (reply->problem == NULL &&
        envelope_open(&reporter->keys, envelope.data, envelope.size, &answer.rest) &&
        follow_answer(reporter, &answer)) {
        note_success(reporter, reply);
    } else {
        note_failure(reporter, reply,
                     reply->problem != NULL ? reply->problem : "its answer is malformed");
    }
    free(envelope.data);
}

/* A result goes without its replay if the quota has taken that meanwhile. */
static void write_result(const Daemon *daemon, ToFront *message, MessageList *report)
{
    ResultReport *result = &message->kind.result;
    Path path;
    Error error;
    size_t size = 0;
    uint8_t *replay = NULL;
    if (result->replay[0] != '\0' &&
        !(path_join(&path, daemon->folder.replays.text, result->replay, &error) &&
          (replay = file_read(path.text, MAX_REPORTED_REPLAY_BYTES, &size, &error)) != NULL)) {
        log_warning("a result goes to the front without its replay: %s", error.text);
    }
    result->replay_bytes = replay != NULL ? (uint32_t)size : 0;
    message_list_add(report, ToFront_fields, message);
    message_list_add_bytes(report, (Bytes){replay, result->replay_bytes});
    free(replay);
}

static void write_outbox(FrontReporter *reporter, MessageList *report)
{
    Daemon *daemon = reporter->daemon;
    daemon_lock(daemon);
    outbox_write_events(&daemon->outbox, report, reporter->called_us);
    daemon_unlock(daemon);
    for (ToFront message = {ToFront_result_tag}; report->size < ENOUGH_BYTES;) {
        daemon_lock(daemon);
        bool is_due =
            outbox_take_due_result(&daemon->outbox, reporter->called_us, &message.kind.result);
        daemon_unlock(daemon);
        if (!is_due) {
            break;
        }
        write_result(daemon, &message, report);
    }
}

static ToFront describe_server(const FrontReporter *reporter, bool has_census)
{
    const Daemon *daemon = reporter->daemon;
    ToFront message = {
        ToFront_state_tag,
        .kind.state = {.clock_us = reporter->called_us,
                       .release = CAROM_VERSION,
                       .protocol = NET_PROTOCOL_VERSION,
                       .simulation_id = daemon->catalog.simulation_id,
                       .max_players = daemon->config.max_players,
                       .claim_us = (int64_t)(daemon->settings.claim_seconds * SECOND_US),
                       .is_draining = daemon->drain_end_us != 0,
                       .policy = reporter->policy,
                       .front_run = reporter->orders.front_run,
                       .last_order = reporter->orders.last_order,
                       .has_census = has_census}};
    if (daemon->web.gateway != NULL) {
        text_copy(message.kind.state.certificate, sizeof message.kind.state.certificate,
                  net_web_certificate_hash(daemon->web.gateway));
    }
    return message;
}

static void send_report(FrontReporter *reporter)
{
    reporter->called_us = clock_now_us();
    bool has_census = reporter->called_us - reporter->census_us >= REPORT_INTERVAL_US;
    ToFront state = describe_server(reporter, has_census);
    MessageList report = {0};
    message_list_add(&report, ToFront_fields, &state);
    if (has_census) {
        daemon_lock(reporter->daemon);
        Census census = census_take(reporter->daemon->server);
        daemon_unlock(reporter->daemon);
        census_write(&census, &report);
        census_clear(&census);
        reporter->census_us = reporter->called_us;
    }
    write_outbox(reporter, &report);
    MessageList sealed = envelope_seal(&reporter->keys, message_list_bytes(&report));
    call(reporter, "/report", &sealed, on_answer);
    free(sealed.data);
    free(report.data);
}

static void on_key(void *context, const HttpReply *reply)
{
    FrontReporter *reporter = context;
    NetPublicKey key = {0};
    reporter->is_calling = false;
    if (reply->problem == NULL && reply->body.size == sizeof key.bytes) {
        memcpy(key.bytes, reply->body.data, sizeof key.bytes);
        reporter->has_keys =
            pair_keys_of_game_server(&reporter->keys, &reporter->daemon->config.key, &key);
    }
    if (!reporter->has_keys) {
        note_failure(reporter, reply,
                     reply->problem != NULL ? reply->problem : "it is no Carom front");
        return;
    }
    daemon_lock(reporter->daemon);
    server_set_ticket_key(reporter->daemon->server, &reporter->keys.tickets);
    daemon_unlock(reporter->daemon);
    send_report(reporter);
}

static bool is_report_due(const FrontReporter *reporter, int64_t now_us)
{
    Daemon *daemon = reporter->daemon;
    daemon_lock(daemon);
    bool has_results = daemon->outbox.results.count > 0;
    daemon_unlock(daemon);
    bool is_hurried = has_results || reporter->has_new_policy || !daemon->fleet.reaches_front;
    return is_hurried ? now_us - reporter->called_us >= HURRIED_US
                      : now_us - reporter->census_us >= REPORT_INTERVAL_US;
}

/* A server whose ticks have stopped falls silent, so that the front sends its players elsewhere. */
static void on_poll(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    FrontReporter *reporter = context;
    if (reporter->is_calling || !daemon_is_ticking(reporter->daemon) ||
        !is_report_due(reporter, clock_now_us())) {
        return;
    }
    if (reporter->has_keys) {
        send_report(reporter);
    } else {
        reporter->called_us = clock_now_us();
        call(reporter, "/key", NULL, on_key);
    }
}

FrontReporter *front_reporter_start(struct event_base *base, Daemon *daemon)
{
    FrontReporter *reporter = must_allocate(1, sizeof *reporter);
    *reporter = (FrontReporter){daemon, http_client_create(base, NULL),
                                must_have(event_new(base, -1, EV_PERSIST, on_poll, reporter)),
                                clock_now_us()};
    event_add(reporter->timer, &(struct timeval){.tv_usec = POLL_US});
    return reporter;
}

void front_reporter_free(FrontReporter *reporter)
{
    if (reporter != NULL) {
        http_client_free(reporter->client);
        event_free(reporter->timer);
        free(reporter);
    }
}
