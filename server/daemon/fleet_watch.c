#include "server/daemon/fleet_watch.h"

#include "base/memory.h"
#include "server/daemon/game_server_json.h"
#include "server/daemon/timer.h"

#include <event2/http.h>

enum {
    LIST_SECONDS = 30,
    /* The API ends a watch after this long. One that goes on for longer has been cut off. */
    WATCH_SECONDS = 60,
    GONE = 410,
};

/* A watch that ends at once is not opened again at once. */
#define MIN_WATCH_US SECOND_US

struct FleetWatch {
    Daemon *daemon;
    ApiClient *api;
    struct event *timer;
    char version[128]; /* to watch from, escaped for a URL; empty if a list is needed */
    int64_t started_us;
    Error problem; /* that the watch itself has reported; or empty */
};

static void back_off(FleetWatch *watch, const char *problem, int64_t retry_after_s)
{
    watch->daemon->fleet.api_failures++;
    timer_fire_after(watch->timer, api_client_back_off(watch->api, problem, retry_after_s));
}

static void note_version(FleetWatch *watch, const json_t *resource)
{
    const json_t *metadata = json_object_get(resource, "metadata");
    const char *version = json_string_value(json_object_get(metadata, "resourceVersion"));
    char *escaped = must_have(evhttp_encode_uri(version != NULL ? version : ""));
    if (!text_copy(watch->version, sizeof watch->version, escaped)) {
        watch->version[0] = '\0';
    }
    free(escaped);
}

/* Call it with the lock. */
static void take_resource(Directory *directory, const json_t *resource, bool is_deleted)
{
    ServerListing listing;
    if (game_server_json_read(resource, &listing) && !is_deleted) {
        directory_put(directory, &listing, clock_now_us());
    } else {
        directory_remove(directory, listing.name);
    }
}

static void on_list(void *context, const ApiReply *reply)
{
    FleetWatch *watch = context;
    Directory *directory = &watch->daemon->front.directory;
    const json_t *items = json_object_get(reply->json, "items");
    if (reply->problem != NULL || !json_is_array(items)) {
        back_off(watch, reply->problem != NULL ? reply->problem : "its answer is no list",
                 reply->retry_after_s);
        return;
    }
    if (!directory->has_list) {
        log_info("game servers in the fleet %s: %zu", watch->daemon->settings.fleet,
                 json_array_size(items));
    }
    daemon_lock(watch->daemon);
    directory_begin_list(directory);
    for (size_t i = 0; i < json_array_size(items); i++) {
        take_resource(directory, json_array_get(items, i), false);
    }
    directory_end_list(directory);
    daemon_unlock(watch->daemon);
    note_version(watch, reply->json);
    timer_fire_after(watch->timer, watch->version[0] != '\0' ? 0 : MIN_WATCH_US);
}

static bool on_event(void *context, const json_t *event)
{
    FleetWatch *watch = context;
    const char *type = json_string_value(json_object_get(event, "type"));
    const json_t *object = json_object_get(event, "object");
    if (type == NULL || strcmp(type, "ERROR") == 0) {
        const char *message = json_string_value(json_object_get(object, "message"));
        if (json_integer_value(json_object_get(object, "code")) != GONE) {
            fail(&watch->problem, "%s", message != NULL ? message : "it sends what is no event");
        }
        watch->version[0] = '\0';
        return false;
    }
    if (strcmp(type, "BOOKMARK") != 0) {
        daemon_lock(watch->daemon);
        take_resource(&watch->daemon->front.directory, object, strcmp(type, "DELETED") == 0);
        daemon_unlock(watch->daemon);
    }
    api_client_succeed(watch->api);
    note_version(watch, object);
    return true;
}

/* "Gone" says that the version is too old to go on from, and is no failure. */
static void on_watch_end(void *context, const ApiReply *reply)
{
    FleetWatch *watch = context;
    if (reply->status == GONE) {
        watch->version[0] = '\0';
    } else if (reply->problem != NULL || watch->problem.text[0] != '\0') {
        back_off(watch, reply->problem != NULL ? reply->problem : watch->problem.text,
                 reply->retry_after_s);
        return;
    }
    api_client_succeed(watch->api);
    timer_fire_after(watch->timer, max_int(watch->started_us + MIN_WATCH_US - clock_now_us(), 0));
}

static void on_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    FleetWatch *watch = context;
    char resource[512];
    ApiCall call = {"agones.dev/v1", resource, NULL, LIST_SECONDS, NULL, on_list, watch};
    text_format(resource, sizeof resource, "gameservers?labelSelector=agones.dev%%2Ffleet%%3D%s",
                watch->daemon->settings.fleet);
    if (watch->version[0] != '\0') {
        text_append(resource, sizeof resource,
                    "&watch=true&allowWatchBookmarks=true&timeoutSeconds=%d&resourceVersion=%s",
                    WATCH_SECONDS, watch->version);
        call.seconds = WATCH_SECONDS + 5;
        call.event = on_event;
        call.done = on_watch_end;
        watch->started_us = clock_now_us();
        watch->problem = (Error){0};
    }
    api_client_call(watch->api, &call);
}

FleetWatch *fleet_watch_start(struct event_base *base, Daemon *daemon, const Kubernetes *cluster)
{
    FleetWatch *watch = must_allocate(1, sizeof *watch);
    *watch = (FleetWatch){daemon, api_client_create(base, cluster, "follow its game servers"),
                          must_have(evtimer_new(base, on_timer, watch))};
    timer_fire_after(watch->timer, 0);
    return watch;
}

void fleet_watch_free(FleetWatch *watch)
{
    if (watch != NULL) {
        api_client_free(watch->api);
        event_free(watch->timer);
        free(watch);
    }
}
