#include "server/daemon/agones.h"

#include "base/memory.h"
#include "server/daemon/sidecar.h"

#define POLL_US (250 * MS_US)
#define HEALTH_US SECOND_US
/* A used server that has been empty for this long labels itself as draining. */
#define IDLE_US SECOND_US
/* It then stays for this long, since the label takes about a second to reach the allocator, and an
 * allocation as long to reach the list of rooms. */
#define EMPTY_US (3 * SECOND_US)

enum { OK = 200 };

typedef enum AgonesStep {
    STEP_LABEL_KEY, /* only for a front, whose allocations choose servers by it */
    STEP_PUBLISH_KEY,
    STEP_READY,
    STEP_SERVE,
    STEP_SHUT_DOWN,
} AgonesStep;

struct Agones {
    struct event_base *base;
    Daemon *daemon;
    Sidecar *sidecar;
    struct event *poll_timer;
    AgonesStep step;
    bool has_been_allocated;
    bool has_drain_label;
    int64_t health_us; /* when it last reported its health */
    int64_t used_us;   /* when it last had a room, open or listed, or got that label */
    char removing[LISTED_VALUE_SIZE];
};

static void make_next_call(Agones *agones);

static void apply_room_list(Agones *agones, const json_t *list)
{
    const json_t *values = json_object_get(list, "values");
    daemon_lock(agones->daemon);
    for (size_t i = 0; i < json_array_size(values); i++) {
        if (json_is_string(json_array_get(values, i))) {
            room_list_note(&agones->daemon->allocated, json_string_value(json_array_get(values, i)),
                           clock_now_us());
        }
    }
    room_list_sweep(&agones->daemon->allocated);
    daemon_unlock(agones->daemon);
    if (json_array_size(values) > 0) {
        agones->has_been_allocated = true;
        agones->used_us = clock_now_us();
    }
}

static void on_game_server(void *context, const json_t *game_server)
{
    Agones *agones = context;
    const json_t *status = json_object_get(game_server, "status");
    const char *state = json_string_value(json_object_get(status, "state"));
    if (state != NULL && strcmp(state, "Allocated") == 0 && !agones->has_been_allocated) {
        agones->has_been_allocated = true;
        agones->used_us = clock_now_us();
    }
    apply_room_list(agones, json_object_get(json_object_get(status, "lists"), "rooms"));
}

static bool is_ok(int status, const json_t *reply)
{
    if (status != OK && status != 0) {
        const char *message = json_string_value(json_object_get(reply, "message"));
        log_warning("the Agones sidecar answered %d: %s", status, message != NULL ? message : "");
    }
    return status == OK;
}

static void on_step_done(void *context, int status, const json_t *reply)
{
    Agones *agones = context;
    if (is_ok(status, reply) && agones->step < STEP_SERVE) {
        agones->step++;
        make_next_call(agones);
    }
}

static void on_health(void *context, int status, const json_t *reply)
{
    (void)context;
    is_ok(status, reply);
}

static void on_drain_label(void *context, int status, const json_t *reply)
{
    Agones *agones = context;
    agones->has_drain_label = is_ok(status, reply);
    agones->used_us = clock_now_us();
}

static void on_removed(void *context, int status, const json_t *reply)
{
    Agones *agones = context;
    const char *message = json_string_value(json_object_get(reply, "message"));
    if ((message == NULL || strstr(message, "not found") == NULL) && !is_ok(status, reply)) {
        return;
    }
    RoomList *list = &agones->daemon->allocated;
    daemon_lock(agones->daemon);
    for (size_t i = 0; i < list->count; i++) {
        list->rooms[i].is_seen = strcmp(list->rooms[i].value, agones->removing) != 0;
    }
    room_list_sweep(list);
    daemon_unlock(agones->daemon);
    make_next_call(agones);
}

static void on_final_room_list(void *context, int status, const json_t *reply)
{
    Agones *agones = context;
    if (!is_ok(status, reply)) {
        agones->used_us = clock_now_us();
        return;
    }
    apply_room_list(agones, reply);
    if (clock_now_us() - agones->used_us >= EMPTY_US && agones->daemon->drain_end_us == 0) {
        log_info("its rooms are over, so the server stops");
        daemon_drain(agones->daemon, 0);
    }
}

static void on_shut_down(void *context, int status, const json_t *reply)
{
    is_ok(status, reply);
    event_base_loopbreak(((Agones *)context)->base);
}

static void note_open(void *context, const RoomInfo *open)
{
    RoomList *list = context;
    for (ListedRoom *room = list->rooms; room < list->rooms + list->count; room++) {
        room->is_seen |= strcmp(room->code, open->code) == 0;
    }
}

/* Marks the rooms that have ended or were never claimed. A front goes on giving out tickets for a
 * room until a report shows it, so one that has closed before that can still be opened. */
static void mark_rooms_that_are_over(Agones *agones)
{
    Daemon *daemon = agones->daemon;
    RoomList *list = &daemon->allocated;
    int64_t now_us = clock_now_us();
    int64_t unclaimed_us = now_us - (int64_t)(daemon->settings.claim_seconds * SECOND_US);
    int64_t least_open_us = daemon->config.needs_tickets ? LOST_US : 0;
    daemon_lock(daemon);
    server_each_room(daemon->server, note_open, list);
    for (ListedRoom *room = list->rooms; room < list->rooms + list->count; room++) {
        room->opened_us = room->is_seen && room->opened_us == 0 ? now_us : room->opened_us;
        room->is_used |= room->is_seen && now_us - room->opened_us >= least_open_us;
        room->is_over |= !room->is_seen && (room->is_used || room->listed_us <= unclaimed_us);
        room->is_seen = false;
    }
    if (list->count + server_stats(daemon->server)->rooms > 0) {
        agones->used_us = now_us;
    }
    daemon_unlock(daemon);
}

/* Returns whether `removing` now has one. Only this thread changes the list. */
static bool find_room_to_remove(Agones *agones)
{
    const RoomList *list = &agones->daemon->allocated;
    for (const ListedRoom *room = list->rooms; room < list->rooms + list->count; room++) {
        if (room->is_over) {
            return text_copy(agones->removing, sizeof agones->removing, room->value);
        }
    }
    return false;
}

/* Makes the most urgent call to the sidecar, if one is due and no call is under way. */
static void make_next_call(Agones *agones)
{
    Sidecar *sidecar = agones->sidecar;
    if (sidecar_is_busy(sidecar)) {
        return;
    }
    NetFingerprint key = net_key_fingerprint(&agones->daemon->config.key.public_key);
    bool is_idle = agones->has_been_allocated && clock_now_us() - agones->used_us >= IDLE_US;
    if (agones->step == STEP_SHUT_DOWN) {
        sidecar_call(sidecar, false, "/shutdown", json_object(), on_shut_down);
    } else if (agones->step == STEP_LABEL_KEY) {
        sidecar_call(sidecar, true, "/metadata/label",
                     json_pack("{ss ss}", "key", "key", "value", key.text), on_step_done);
    } else if (agones->step == STEP_PUBLISH_KEY) {
        sidecar_call(sidecar, true, "/metadata/annotation",
                     json_pack("{ss ss}", "key", "key-fingerprint", "value", key.text),
                     on_step_done);
    } else if (!daemon_is_ticking(agones->daemon)) {
        return;
    } else if (agones->step == STEP_READY) {
        sidecar_call(sidecar, false, "/ready", json_object(), on_step_done);
    } else if (clock_now_us() - agones->health_us >= HEALTH_US) {
        agones->health_us = clock_now_us();
        sidecar_call(sidecar, false, "/health", json_object(), on_health);
    } else if (!agones->has_drain_label && (agones->daemon->drain_end_us != 0 || is_idle)) {
        sidecar_call(sidecar, true, "/metadata/label",
                     json_pack("{ss ss}", "key", "draining", "value", "true"), on_drain_label);
    } else if (find_room_to_remove(agones)) {
        sidecar_call(sidecar, false, "/v1beta1/lists/rooms:removeValue",
                     json_pack("{ss}", "value", agones->removing), on_removed);
    } else if (is_idle && clock_now_us() - agones->used_us >= EMPTY_US) {
        sidecar_call(sidecar, false, "/v1beta1/lists/rooms", NULL, on_final_room_list);
    }
}

static void on_poll(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    Agones *agones = context;
    sidecar_watch(agones->sidecar);
    if (agones->step == STEP_SERVE && daemon_is_ticking(agones->daemon)) {
        mark_rooms_that_are_over(agones);
    }
    make_next_call(agones);
}

Agones *agones_open(struct event_base *base, Daemon *daemon, Error *error)
{
    Agones *agones = must_allocate(1, sizeof *agones);
    *agones = (Agones){base, daemon, sidecar_open(base, on_game_server, agones, error)};
    if (agones->sidecar == NULL) {
        free(agones);
        return NULL;
    }
    agones->step = daemon->config.needs_tickets ? STEP_LABEL_KEY : STEP_PUBLISH_KEY;
    agones->poll_timer = must_have(event_new(base, -1, EV_PERSIST, on_poll, agones));
    event_add(agones->poll_timer, &(struct timeval){.tv_usec = POLL_US});
    return agones;
}

void agones_shut_down(Agones *agones)
{
    agones->step = STEP_SHUT_DOWN;
    event_base_loopexit(agones->base, &(struct timeval){.tv_sec = 1});
    make_next_call(agones);
}

void agones_close(Agones *agones)
{
    if (agones != NULL) {
        event_free(agones->poll_timer);
        sidecar_close(agones->sidecar);
        free(agones);
    }
}
