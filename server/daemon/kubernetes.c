#include "server/daemon/kubernetes.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "base/time_units.h"

#include <sodium.h>

enum { MAX_TOKEN_BYTES = 16 * 1024, MAX_REPLY_BYTES = 64 * 1024 * 1024 };

#define FIRST_RETRY_US (200 * MS_US)
#define LONGEST_RETRY_US (8 * SECOND_US)

static const char blanks[] = " \t\r\n";

struct ApiClient {
    Kubernetes cluster;
    const char *purpose;
    HttpClient *http;
    ApiCall call;      /* only its functions and its context are still valid */
    Error token_fault; /* of that call; empty if its token was read */
    Error problem;     /* the last that was logged; empty after a success */
    int64_t retry_us;
};

bool kubernetes_is_name(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-.");
    return length > 0 && length < KUBERNETES_NAME_SIZE && text[length] == '\0';
}

static bool find_server(Url *server, Error *error)
{
    const char *host = getenv("KUBERNETES_SERVICE_HOST");
    const char *port = getenv("KUBERNETES_SERVICE_PORT");
    char url[sizeof server->authority + 16];
    if (host == NULL || port == NULL) {
        return fail(error, "--front needs Kubernetes, which sets KUBERNETES_SERVICE_HOST and "
                           "KUBERNETES_SERVICE_PORT in a pod; they are not set here");
    }
    bool is_ipv6 = strchr(host, ':') != NULL;
    text_format(url, sizeof url, "https://%s%s%s:%s", is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "",
                port);
    return url_parse(url, server, error) ||
           fail(error, "KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT make no address: %s",
                url);
}

static bool read_namespace(Kubernetes *cluster, const char *folder, Error *error)
{
    Path path;
    char *text = path_join(&path, folder, "namespace", error)
                     ? file_read_text(path.text, MAX_TOKEN_BYTES, error)
                     : NULL;
    if (text == NULL) {
        return fail(error, "--front needs the pod's service account: %s", error->text);
    }
    const char *name = text_trim(text, blanks);
    bool is_read = kubernetes_is_name(name) || fail(error, "%s has no namespace's name", path.text);
    text_copy(cluster->namespace, sizeof cluster->namespace, name);
    free(text);
    return is_read;
}

bool kubernetes_find(Kubernetes *cluster, const char *account_folder, Error *error)
{
    return find_server(&cluster->server, error) && read_namespace(cluster, account_folder, error) &&
           path_join(&cluster->token, account_folder, "token", error) &&
           path_join(&cluster->authorities, account_folder, "ca.crt", error) &&
           (file_exists(cluster->authorities.text) ||
            fail_on(error, "read", cluster->authorities.text));
}

ApiClient *api_client_create(struct event_base *base, const Kubernetes *cluster,
                             const char *purpose)
{
    ApiClient *client = must_allocate(1, sizeof *client);
    *client = (ApiClient){*cluster, purpose, http_client_create(base, cluster->authorities.text)};
    return client;
}

void api_client_free(ApiClient *client)
{
    if (client != NULL) {
        http_client_free(client->http);
        free(client);
    }
}

static bool on_line(void *context, const char *text)
{
    const ApiClient *client = context;
    json_t *event = json_loads(text, 0, NULL);
    bool goes_on = client->call.event(client->call.context, event);
    json_decref(event);
    return goes_on;
}

/* A refusal is a Status object, whose message names the cause, or else plain text. */
static void on_reply(void *context, const HttpReply *reply)
{
    const ApiClient *client = context;
    json_t *json = json_loadb((const char *)reply->body.data, reply->body.size, 0, NULL);
    const char *message = json_string_value(json_object_get(json, "message"));
    Error problem = client->token_fault;
    if (reply->problem != NULL && problem.text[0] == '\0') {
        Bytes said =
            message != NULL ? (Bytes){(const uint8_t *)message, strlen(message)} : reply->body;
        problem = http_reply_explain(reply->problem, said);
    }
    client->call.done(client->call.context,
                      &(ApiReply){reply->status, json, reply->problem != NULL ? problem.text : NULL,
                                  reply->retry_after_s});
    json_decref(json);
}

void api_client_call(ApiClient *client, const ApiCall *call)
{
    const Kubernetes *cluster = &client->cluster;
    Url url = cluster->server;
    text_format(url.target, sizeof url.target, "/apis/%s/namespaces/%s/%s", call->group,
                cluster->namespace, call->resource);
    client->call = *call;
    client->token_fault = (Error){0};
    char *token = file_read_text(cluster->token.text, MAX_TOKEN_BYTES, &client->token_fault);
    char bearer[MAX_TOKEN_BYTES + sizeof "Bearer "];
    text_format(bearer, sizeof bearer, "Bearer %s", token != NULL ? text_trim(token, blanks) : "");
    char *body = call->body != NULL ? must_have(json_dumps(call->body, JSON_COMPACT)) : NULL;
    http_client_call(client->http,
                     &(HttpCall){&url,
                                 {{"Authorization", bearer}, {"Accept", "application/json"}},
                                 body != NULL ? "application/json" : NULL,
                                 {(const uint8_t *)body, body != NULL ? strlen(body) : 0},
                                 call->seconds,
                                 .most_bytes = MAX_REPLY_BYTES,
                                 .line = call->event != NULL ? on_line : NULL,
                                 .done = on_reply,
                                 .context = client});
    free(body);
    free(token);
    json_decref(call->body);
}

int64_t api_client_back_off(ApiClient *client, const char *problem, int64_t retry_after_s)
{
    if (strcmp(client->problem.text, problem) != 0) {
        fail(&client->problem, "%s", problem);
        log_event(&(LogEvent){"api_failure", {{"reason", problem}}, LOG_WARNING, .can_flood = true},
                  "the front cannot %s at Kubernetes' API, and will try again: %s", client->purpose,
                  problem);
    }
    client->retry_us = clamp_int(2 * client->retry_us, FIRST_RETRY_US, LONGEST_RETRY_US);
    int64_t jitter_us = randombytes_uniform((uint32_t)(client->retry_us / 4));
    return max_int(client->retry_us, retry_after_s * SECOND_US) + jitter_us;
}

void api_client_succeed(ApiClient *client)
{
    if (client->problem.text[0] != '\0') {
        log_event(&(LogEvent){"api_recovery", .can_flood = true}, "the front can %s again",
                  client->purpose);
    }
    client->problem = (Error){0};
    client->retry_us = 0;
}
