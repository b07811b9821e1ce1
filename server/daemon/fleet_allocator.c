#include "server/daemon/fleet_allocator.h"

#include "base/memory.h"
#include "server/daemon/game_server_json.h"
#include "server/daemon/timer.h"
#include "server/fleet/upgrade.h"

enum { CALL_SECONDS = 10 };

#define POLL_US (20 * MS_US)
#define FULL_RETRY_US (500 * MS_US)

struct FleetAllocator {
    Daemon *daemon;
    ApiClient *api;
    struct event *timer;
    int64_t begun_us; /* of the allocation that is under way */
    bool was_refused; /* the last answer was "UnAllocated" */
};

/* Call it with the lock. */
static void set_full(Front *front, bool is_full)
{
    if (is_full != front->is_full) {
        log_event(&(LogEvent){is_full ? "fleet_full" : "fleet_free",
                              .level = is_full ? LOG_WARNING : LOG_INFO, .can_flood = true},
                  is_full ? "no game server is free, so players wait"
                          : "nobody waits for a game server any more");
    }
    front->is_full = is_full;
}

static json_t *selector(const char *fleet, const char *state, json_t *keys)
{
    return json_pack("{ss s{ss} s[{ss ss sO} {ss ss}] s{s{si}}}", "gameServerState", state,
                     "matchLabels", "agones.dev/fleet", fleet, "matchExpressions", "key", LABEL_KEY,
                     "operator", "In", "values", keys, "key", LABEL_DRAINING, "operator",
                     "DoesNotExist", "lists", "rooms", "minAvailable", 1);
}

/* For the fullest of these servers that has space, or else a fresh one. It takes over the arrays.
 */
static json_t *allocation(const char *fleet, json_t *keys, json_t *values)
{
    json_t *json =
        must_have(json_pack("{ss ss s{ss s[{ss ss ss}] s[oo] s{s{so}}}}", "apiVersion",
                            "allocation.agones.dev/v1", "kind", "GameServerAllocation", "spec",
                            "scheduling", "Packed", "priorities", "type", "List", "key", "rooms",
                            "order", "Ascending", "selectors", selector(fleet, "Allocated", keys),
                            selector(fleet, "Ready", keys), "lists", "rooms", "addValues", values));
    json_decref(keys);
    return json;
}

/* Agones adds as many of the values as the server has space for. Call it with the lock. */
static void grant(FleetAllocator *allocator, const json_t *status)
{
    Front *front = &allocator->daemon->front;
    const char *name = json_string_value(json_object_get(status, "gameServerName"));
    const GameServer *server = directory_find_name(&front->directory, name != NULL ? name : "");
    const json_t *values =
        json_object_get(json_object_get(json_object_get(status, "lists"), "rooms"), "values");
    for (size_t i = 0; server != NULL && i < json_array_size(values); i++) {
        const char *value = json_string_value(json_array_get(values, i));
        bookings_grant(&front->bookings, value != NULL ? value : "", server, allocator->begun_us);
    }
    allocator->daemon->fleet.allocations++;
}

/* "Contention" says that another allocation took the server first. If a reply is lost, the rooms
 * are allocated again, and the first server gives its unclaimed entries back. */
static void on_reply(void *context, const ApiReply *reply)
{
    FleetAllocator *allocator = context;
    Daemon *daemon = allocator->daemon;
    const json_t *status = json_object_get(reply->json, "status");
    const char *state = json_string_value(json_object_get(status, "state"));
    bool is_answer = reply->problem == NULL && state != NULL;
    bool is_granted = is_answer && strcmp(state, "Allocated") == 0;
    bool is_full = is_answer && strcmp(state, "UnAllocated") == 0;
    daemon_lock(daemon);
    if (is_granted) {
        grant(allocator, status);
    }
    if (is_granted || is_full) {
        /* Agones also says so when its own view is a moment out of date. */
        set_full(&daemon->front, is_full && (allocator->was_refused || daemon->front.is_full));
        allocator->was_refused = is_full;
    }
    bookings_end_allocation(&daemon->front.bookings);
    daemon_unlock(daemon);
    if (is_granted || is_full) {
        api_client_succeed(allocator->api);
        timer_fire_after(allocator->timer, is_full ? FULL_RETRY_US : 0);
        return;
    }
    const char *problem = reply->problem != NULL ? reply->problem
                          : state != NULL        ? state
                                                 : "its answer is no allocation";
    daemon->fleet.api_failures++;
    timer_fire_after(allocator->timer,
                     api_client_back_off(allocator->api, problem, reply->retry_after_s));
}

static void add_key(void *context, const GameServer *server)
{
    json_array_append_new(context, json_string(server->listing.key.text));
}

/* NULL if no room waits, or no server could take one. Call it with the lock. */
static json_t *begin_allocation(FleetAllocator *allocator)
{
    Front *front = &allocator->daemon->front;
    bool is_wanted = bookings_waiting(&front->bookings, NULL) > 0;
    allocator->begun_us = clock_now_us();
    if (!is_wanted ||
        upgrade_each_candidate(&front->directory, allocator->begun_us, NULL, NULL) == 0) {
        set_full(front, is_wanted);
        return NULL;
    }
    json_t *keys = must_have(json_array());
    json_t *values = must_have(json_array());
    ListValue wanted[MAX_ALLOCATED_AT_ONCE];
    uint32_t count = bookings_begin_allocation(&front->bookings, wanted);
    for (uint32_t i = 0; i < count; i++) {
        json_array_append_new(values, json_string(wanted[i].text));
    }
    upgrade_each_candidate(&front->directory, allocator->begun_us, add_key, keys);
    return allocation(allocator->daemon->settings.fleet, keys, values);
}

static void on_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    FleetAllocator *allocator = context;
    daemon_lock(allocator->daemon);
    json_t *body = begin_allocation(allocator);
    daemon_unlock(allocator->daemon);
    if (body != NULL) {
        api_client_call(allocator->api,
                        &(ApiCall){"allocation.agones.dev/v1", "gameserverallocations", body,
                                   CALL_SECONDS, NULL, on_reply, allocator});
    } else {
        timer_fire_after(allocator->timer, POLL_US);
    }
}

FleetAllocator *fleet_allocator_start(struct event_base *base, Daemon *daemon,
                                      const Kubernetes *cluster)
{
    FleetAllocator *allocator = must_allocate(1, sizeof *allocator);
    *allocator = (FleetAllocator){daemon, api_client_create(base, cluster, "allocate rooms"),
                                  must_have(evtimer_new(base, on_timer, allocator))};
    timer_fire_after(allocator->timer, 0);
    return allocator;
}

void fleet_allocator_free(FleetAllocator *allocator)
{
    if (allocator != NULL) {
        api_client_free(allocator->api);
        event_free(allocator->timer);
        free(allocator);
    }
}
