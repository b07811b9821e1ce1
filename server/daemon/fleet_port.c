#include "server/daemon/fleet_port.h"

#include "base/memory.h"
#include "server/daemon/http_listener.h"
#include "server/daemon/moderator_sanctions.h"
#include "server/fleet/report.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>

enum { MAX_HEADER_BYTES = 8192, TIMEOUT_SECONDS = 5, ORDERS_AT_ONCE = 2000 };
enum { FORBIDDEN = 403, CONFLICT = 409 };

struct FleetPort {
    Admin *admin;
    struct evhttp *server;
};

/* A report, while it is being read. */
typedef struct Delivery {
    Admin *admin;
    GameServer *sender;
} Delivery;

static void reply(struct evhttp_request *request, int status, Bytes body)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      status == HTTP_OK ? "application/octet-stream" : "text/plain; charset=utf-8");
    evbuffer_add(evhttp_request_get_output_buffer(request), body.data, body.size);
    evhttp_send_reply(request, status, NULL, NULL);
}

static void refuse(struct evhttp_request *request, int status, const char *text)
{
    reply(request, status, (Bytes){(const uint8_t *)text, strlen(text)});
}

static void on_result(void *context, const ResultReport *result, Bytes replay)
{
    const Delivery *delivery = context;
    archive_import(delivery->admin->daemon->folder.archive, &delivery->sender->listing.key, result,
                   replay);
}

static void on_audit(void *context, const AuditEntry *entry)
{
    const StorageHooks *storage = &((Delivery *)context)->admin->daemon->config.storage;
    storage->audit(storage->context, entry);
}

static void on_sanction(void *context, const SanctionRequest *request)
{
    Admin *admin = ((Delivery *)context)->admin;
    moderator_sanction_impose(admin, request);
    fleet_policy_refresh(&admin->fleet_policy, admin->daemon);
}

/* NULL unless the envelope names a server that Agones lists. */
static GameServer *find_sender(Daemon *daemon, Bytes envelope)
{
    NetPublicKey key;
    if (!envelope_sender(envelope, &key)) {
        return NULL;
    }
    NetFingerprint fingerprint = net_key_fingerprint(&key);
    GameServer *sender = directory_find_key(&daemon->front.directory, &fingerprint);
    if (sender != NULL && !sender->has_keys) {
        sender->has_keys = pair_keys_of_front(&sender->keys, &daemon->config.key, &key);
    }
    return sender != NULL && sender->has_keys ? sender : NULL;
}

/* Takes the lock only to put in what it has read. */
static bool take_report(Admin *admin, GameServer *sender, const ServerState *state,
                        ByteReader *report)
{
    Daemon *daemon = admin->daemon;
    Census census = {0};
    ReportListener listener = {&(Delivery){admin, sender}, on_result, on_audit, on_sanction};
    bool is_read = report_read_rest(report, &listener, &sender->last_event, &census);
    if (is_read) {
        census_index(&census, &daemon->catalog, &daemon->front.ratings);
        daemon_lock(daemon);
        front_take_report(&daemon->front, sender, state, &census, clock_now_us());
        daemon_unlock(daemon);
    }
    census_clear(&census);
    return is_read;
}

static void answer_report(const Admin *admin, const GameServer *sender,
                          struct evhttp_request *request)
{
    const Directory *directory = &admin->daemon->front.directory;
    MessageList answer = {0};
    FromFront message = {FromFront_state_tag,
                         .kind.state = {sender->state.clock_us, directory->run, sender->last_event,
                                        sender->must_drain, directory->policy}};
    message_list_add(&answer, FromFront_fields, &message);
    message.which_kind = FromFront_order_tag;
    daemon_lock(admin->daemon);
    for (uint32_t i = 0; i < sender->order_count && i < ORDERS_AT_ONCE; i++) {
        message.kind.order = sender->orders[i];
        message_list_add(&answer, FromFront_fields, &message);
    }
    daemon_unlock(admin->daemon);
    if (sender->state.policy != directory->policy) {
        message_list_add_bytes(&answer, message_list_bytes(&admin->fleet_policy));
    }
    MessageList sealed = envelope_seal(&sender->keys, message_list_bytes(&answer));
    reply(request, HTTP_OK, message_list_bytes(&sealed));
    free(sealed.data);
    free(answer.data);
}

static void serve_report(Admin *admin, struct evhttp_request *request)
{
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    size_t size = evbuffer_get_length(body);
    uint8_t *envelope = evbuffer_pullup(body, -1);
    GameServer *sender = find_sender(admin->daemon, (Bytes){envelope, size});
    ByteReader report = {0};
    ServerState state;
    if (sender == NULL) {
        refuse(request, FORBIDDEN, "Agones lists no game server of its fleet with this key");
    } else if (!envelope_open(&sender->keys, envelope, size, &report.rest)) {
        refuse(request, FORBIDDEN, "the report is sealed for a front with another key");
    } else if (!report_read_state(&report, &state)) {
        refuse(request, HTTP_BADREQUEST, "the report starts with no state");
    } else if (state.clock_us <= sender->state.clock_us) {
        refuse(request, CONFLICT, "it has had a later report");
    } else if (!take_report(admin, sender, &state, &report)) {
        refuse(request, HTTP_BADREQUEST, "the report is malformed");
    } else {
        answer_report(admin, sender, request);
    }
}

static void on_request(struct evhttp_request *request, void *context)
{
    Admin *admin = context;
    const char *target = evhttp_request_get_uri(request);
    const NetPublicKey *key = &admin->daemon->config.key.public_key;
    bool is_post = evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    if (!is_post && strcmp(target, "/key") == 0) {
        reply(request, HTTP_OK, (Bytes){key->bytes, sizeof key->bytes});
    } else if (is_post && strcmp(target, "/report") == 0) {
        serve_report(admin, request);
    } else {
        refuse(request, HTTP_NOTFOUND, "this port is for the game servers of a Carom fleet");
    }
}

/* A stream that owns its socket. With evhttp's own, libevent closes the socket first and then takes
 * its number out of epoll, by when another thread may have opened a file with that number. */
static struct bufferevent *make_stream(struct event_base *base, void *context)
{
    (void)context;
    return must_have(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
}

FleetPort *fleet_port_open(struct event_base *base, Admin *admin, Error *error)
{
    NetAddress address = admin->daemon->settings.bind_address;
    address.port = (uint16_t)admin->daemon->settings.fleet_port;
    struct evconnlistener *listener = http_listen(base, &address, error);
    if (listener == NULL) {
        return NULL;
    }
    FleetPort *port = must_allocate(1, sizeof *port);
    *port = (FleetPort){admin, must_have(evhttp_new(base))};
    must_have(evhttp_bind_listener(port->server, listener));
    evhttp_set_allowed_methods(port->server, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_headers_size(port->server, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(port->server, MAX_REPORT_BYTES);
    evhttp_set_timeout(port->server, TIMEOUT_SECONDS);
    evhttp_set_bevcb(port->server, make_stream, NULL);
    evhttp_set_gencb(port->server, on_request, admin);
    log_info("game servers report to %s", net_address_text(address).text);
    return port;
}

void fleet_port_close(FleetPort *port)
{
    if (port != NULL) {
        evhttp_free(port->server);
        free(port);
    }
}
