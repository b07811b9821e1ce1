/* Calls Kubernetes' API from inside a pod, with its service account. */
#pragma once

#include "base/files.h"
#include "server/daemon/http_client.h"

#include <jansson.h>

enum { KUBERNETES_NAME_SIZE = 64 };

typedef struct Kubernetes {
    Url server;
    char namespace[KUBERNETES_NAME_SIZE];
    Path token, authorities;
} Kubernetes;

/* Whether it can be the name of a Fleet or a GameServer, and so needs no escaping in a URL. */
bool kubernetes_is_name(const char *text);

/* By KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT, and the service account's files. */
bool kubernetes_find(Kubernetes *cluster, const char *account_folder, Error *error);

/* It lasts until `done` returns. */
typedef struct ApiReply {
    int status;          /* 0 if none came */
    const json_t *json;  /* NULL if the body is not JSON */
    const char *problem; /* NULL if the status is 2xx */
    int64_t retry_after_s;
} ApiReply;

typedef struct ApiCall {
    const char *group;    /* with its version, such as "agones.dev/v1" */
    const char *resource; /* in the pod's namespace, with any query */
    json_t *body;         /* to post, which the call takes over; NULL for a GET */
    int seconds;
    /* For a watch, each of its events. To end the watch, it returns false. */
    bool (*event)(void *context, const json_t *event);
    void (*done)(void *context, const ApiReply *reply);
    void *context;
} ApiCall;

/* Makes one call at a time, and paces the tries after a failure. */
typedef struct ApiClient ApiClient;

/* `purpose` is borrowed, and completes "the front cannot" in the log. */
ApiClient *api_client_create(struct event_base *base, const Kubernetes *cluster,
                             const char *purpose);

/* NULL is allowed. */
void api_client_free(ApiClient *client);

/* The token is read for each call, since Kubernetes replaces it before it expires. */
void api_client_call(ApiClient *client, const ApiCall *call);

/* Logs a failure, unless it is the last one over again, and returns how long to wait: as long as
 * the API has asked, and longer with each failure in a row. */
int64_t api_client_back_off(ApiClient *client, const char *problem, int64_t retry_after_s);

/* Ends a run of failures. */
void api_client_succeed(ApiClient *client);
