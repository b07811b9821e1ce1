#include "server/daemon/front_link.h"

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
    MOST_REPLY_BYTES = 64 * 1024 * 1024,
    /* No more results are added to a report of this size. */
    ENOUGH_BYTES = 2 * 1024 * 1024,
};

#define POLL_US (50 * MS_US)
/* Between reports while a result waits for its receipt, or the last one failed. */
#define HURRIED_US (200 * MS_US)
/* A new server is refused until the front has heard of it from Agones, so at first no failure is
 * logged. */
#define QUIET_START_US (3 * SECOND_US)

struct FrontLink {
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

static void note_failure(FrontLink *link, const HttpReply *reply, const char *problem)
{
    Daemon *daemon = link->daemon;
    Error why = http_reply_explain(problem, reply->problem != NULL ? reply->body : (Bytes){0});
    if (strcmp(link->problem.text, why.text) != 0 &&
        clock_now_us() - link->started_us >= QUIET_START_US) {
        link->problem = why;
        log_event(&(LogEvent){"front_failure", {{"reason", why.text}}, LOG_WARNING},
                  "reports are not reaching the front at %s, and will be tried again: %s",
                  daemon->settings.front_target.authority, why.text);
    }
    daemon->fleet.reaches_front = false;
    link->census_us = 0;
    link->has_keys = link->is_pinned;
    link->failures++;
    daemon_lock(daemon);
    server_excuse_absent(daemon->server);
    outbox_make_results_due(&daemon->outbox);
    daemon_unlock(daemon);
}

static void note_success(FrontLink *link, const HttpReply *reply)
{
    if (!link->daemon->fleet.reaches_front) {
        log_event(&(LogEvent){"front_contact"}, "reports are reaching the front at %s",
                  link->daemon->settings.front_target.authority);
    }
    link->daemon->fleet.reaches_front = true;
    link->problem = (Error){0};
    link->front = reply->peer;
    link->failures = 0;
    link->is_pinned = true;
}

static void call(FrontLink *link, const char *target, const MessageList *body,
                 void (*done)(void *context, const HttpReply *reply))
{
    Url url = link->daemon->settings.front_target;
    text_copy(url.target, sizeof url.target, target);
    if (link->front.port != 0 && (link->failures + 1) % FAILURES_PER_LOOKUP != 0) {
        text_copy(url.host, sizeof url.host, net_address_host_text(link->front).text);
    }
    link->is_calling = true;
    http_client_call(
        link->client,
        &(HttpCall){&url, .media_type = body != NULL ? "application/octet-stream" : NULL,
                    .body = body != NULL ? message_list_bytes(body) : (Bytes){0},
                    .seconds = CALL_SECONDS, .silent_seconds = SILENT_SECONDS, .is_ipv4_only = true,
                    .most_bytes = MOST_REPLY_BYTES, .done = done, .context = link});
}

static bool follow_answer(FrontLink *link, ByteReader *answer)
{
    Daemon *daemon = link->daemon;
    FromFront message;
    if (!message_list_read(answer, FromFront_fields, &message) ||
        message.which_kind != FromFront_state_tag ||
        message.kind.state.answers_us != link->called_us) {
        return false;
    }
    FrontState state = message.kind.state;
    FleetPolicy policy = {0};
    while (message_list_read(answer, FromFront_fields, &message)) {
        fleet_policy_add(&policy, &message);
        if (message.which_kind == FromFront_order_tag) {
            daemon_lock(daemon);
            fleet_order_follow(&link->orders, state.run, &message.kind.order, daemon->server,
                               &daemon->outbox);
            daemon_unlock(daemon);
        }
    }
    link->has_new_policy = policy.has_settings && !answer->failed;
    if (link->has_new_policy) {
        fleet_policy_apply(&policy, daemon);
        link->policy = state.policy;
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
    FrontLink *link = context;
    MessageList envelope = {0};
    ByteReader answer = {0};
    link->is_calling = false;
    message_list_add_bytes(&envelope, reply->body);
    if (reply->problem == NULL &&
        envelope_open(&link->keys, envelope.data, envelope.size, &answer.rest) &&
        follow_answer(link, &answer)) {
        note_success(link, reply);
    } else {
        note_failure(link, reply,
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
          (replay = file_read(path.text, MOST_REPORTED_REPLAY_BYTES, &size, &error)) != NULL)) {
        log_warning("a result goes to the front without its replay: %s", error.text);
    }
    result->replay_bytes = replay != NULL ? (uint32_t)size : 0;
    message_list_add(report, ToFront_fields, message);
    message_list_add_bytes(report, (Bytes){replay, result->replay_bytes});
    free(replay);
}

static void write_outbox(FrontLink *link, MessageList *report)
{
    Daemon *daemon = link->daemon;
    daemon_lock(daemon);
    outbox_write_events(&daemon->outbox, report, link->called_us);
    daemon_unlock(daemon);
    for (ToFront message = {ToFront_result_tag}; report->size < ENOUGH_BYTES;) {
        daemon_lock(daemon);
        bool is_due =
            outbox_take_due_result(&daemon->outbox, link->called_us, &message.kind.result);
        daemon_unlock(daemon);
        if (!is_due) {
            break;
        }
        write_result(daemon, &message, report);
    }
}

static ToFront describe_server(const FrontLink *link, bool has_census)
{
    const Daemon *daemon = link->daemon;
    ToFront message = {
        ToFront_state_tag,
        .kind.state = {.clock_us = link->called_us,
                       .release = CAROM_VERSION,
                       .protocol = NET_PROTOCOL_VERSION,
                       .simulation_id = daemon->catalog.simulation_id,
                       .max_players = daemon->config.max_players,
                       .claim_us = (int64_t)(daemon->settings.claim_seconds * SECOND_US),
                       .is_draining = daemon->drain_end_us != 0,
                       .policy = link->policy,
                       .front_run = link->orders.front_run,
                       .last_order = link->orders.last_order,
                       .has_census = has_census}};
    if (daemon->web.gateway != NULL) {
        text_copy(message.kind.state.certificate, sizeof message.kind.state.certificate,
                  net_web_certificate_hash(daemon->web.gateway));
    }
    return message;
}

static void send_report(FrontLink *link)
{
    link->called_us = clock_now_us();
    bool has_census = link->called_us - link->census_us >= REPORT_INTERVAL_US;
    ToFront state = describe_server(link, has_census);
    MessageList report = {0};
    message_list_add(&report, ToFront_fields, &state);
    if (has_census) {
        daemon_lock(link->daemon);
        Census census = census_take(link->daemon->server);
        daemon_unlock(link->daemon);
        census_write(&census, &report);
        census_clear(&census);
        link->census_us = link->called_us;
    }
    write_outbox(link, &report);
    MessageList sealed = envelope_seal(&link->keys, message_list_bytes(&report));
    call(link, "/report", &sealed, on_answer);
    free(sealed.data);
    free(report.data);
}

static void on_key(void *context, const HttpReply *reply)
{
    FrontLink *link = context;
    NetPublicKey key = {0};
    link->is_calling = false;
    if (reply->problem == NULL && reply->body.size == sizeof key.bytes) {
        memcpy(key.bytes, reply->body.data, sizeof key.bytes);
        link->has_keys = pair_keys_of_game_server(&link->keys, &link->daemon->config.key, &key);
    }
    if (!link->has_keys) {
        note_failure(link, reply, reply->problem != NULL ? reply->problem : "it is no Carom front");
        return;
    }
    daemon_lock(link->daemon);
    server_set_ticket_key(link->daemon->server, &link->keys.tickets);
    daemon_unlock(link->daemon);
    send_report(link);
}

static bool is_report_due(const FrontLink *link, int64_t now_us)
{
    Daemon *daemon = link->daemon;
    daemon_lock(daemon);
    bool has_results = daemon->outbox.results.count > 0;
    daemon_unlock(daemon);
    bool is_hurried = has_results || link->has_new_policy || !daemon->fleet.reaches_front;
    return is_hurried ? now_us - link->called_us >= HURRIED_US
                      : now_us - link->census_us >= REPORT_INTERVAL_US;
}

/* A server whose ticks have stopped falls silent, so that the front sends its players elsewhere. */
static void on_poll(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    FrontLink *link = context;
    if (link->is_calling || !daemon_is_ticking(link->daemon) ||
        !is_report_due(link, clock_now_us())) {
        return;
    }
    if (link->has_keys) {
        send_report(link);
    } else {
        link->called_us = clock_now_us();
        call(link, "/key", NULL, on_key);
    }
}

FrontLink *front_link_start(struct event_base *base, Daemon *daemon)
{
    FrontLink *link = must_allocate(1, sizeof *link);
    *link = (FrontLink){daemon, http_client_create(base, NULL),
                        must_have(event_new(base, -1, EV_PERSIST, on_poll, link)), clock_now_us()};
    event_add(link->timer, &(struct timeval){.tv_usec = POLL_US});
    return link;
}

void front_link_free(FrontLink *link)
{
    if (link != NULL) {
        http_client_free(link->client);
        event_free(link->timer);
        free(link);
    }
}
