#include "server/daemon/result_poster.h"

#include "base/memory.h"
#include "server/daemon/http_client.h"
#include "server/daemon/timer.h"
#include "server/storage/results_db.h"

#include <sodium.h>

enum { CALL_SECONDS = 10, MAX_REPLY_BYTES = 1024 * 1024 };

#define POLL_US (250 * MS_US)
#define FIRST_RETRY_US SECOND_US
#define LONGEST_RETRY_US (60 * SECOND_US)

struct ResultPoster {
    struct event_base *base;
    Daemon *daemon;
    Sql *sql;
    const Settings *settings;
    HttpClient *client; /* made when there is first a URL */
    struct event *timer;
    bool has_cursor;
    ResultCursor cursor;
    bool is_posting;
    MatchId posted;   /* the one that is on its way */
    Error problem;    /* the last that was logged; empty after a success */
    int64_t retry_us; /* the last wait after a failure; 0 after a success */
};

static DerivedSecret hmac_sha256(Bytes key, const char *text)
{
    crypto_auth_hmacsha256_state state;
    uint8_t digest[crypto_auth_hmacsha256_BYTES];
    DerivedSecret hex;
    crypto_auth_hmacsha256_init(&state, key.data, key.size);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)text, strlen(text));
    crypto_auth_hmacsha256_final(&state, digest);
    sodium_bin2hex(hex.text, sizeof hex.text, digest, sizeof digest);
    return hex;
}

DerivedSecret result_poster_default_secret(const NetKeyPair *key)
{
    return hmac_sha256((Bytes){key->secret, sizeof key->secret}, "carom results");
}

static void back_off(ResultPoster *poster, const char *problem)
{
    if (strcmp(poster->problem.text, problem) != 0) {
        fail(&poster->problem, "%s", problem);
        log_event(&(LogEvent){"post_failure", {{"reason", problem}}, LOG_WARNING},
                  "results are not reaching %s, and will be tried again: %s",
                  poster->settings->results_target.authority, problem);
    }
    poster->daemon->posts.failures++;
    poster->retry_us = clamp_int(2 * poster->retry_us, FIRST_RETRY_US, LONGEST_RETRY_US);
    timer_fire_after(poster->timer, poster->retry_us);
}

/* A cursor that cannot be stored only makes some results be posted again after a restart. */
static void on_posted(void *context, const HttpReply *reply)
{
    ResultPoster *poster = context;
    poster->is_posting = false;
    if (reply->problem != NULL) {
        back_off(poster, reply->problem);
        return;
    }
    if (poster->problem.text[0] != '\0') {
        poster->problem = (Error){0};
        log_event(&(LogEvent){"post_recovery"}, "results are reaching %s again",
                  poster->settings->results_target.authority);
    }
    poster->retry_us = 0;
    poster->daemon->posts.successes++;
    poster->cursor.after = poster->posted;
    result_cursor_store(poster->sql, &poster->cursor, &(Error){0});
    timer_fire_after(poster->timer, 0);
}

static void post(ResultPoster *poster, const NextResult *result)
{
    const Settings *settings = poster->settings;
    DerivedSecret derived = result_poster_default_secret(&poster->daemon->config.key);
    const char *secret = settings->results_secret != NULL ? settings->results_secret : derived.text;
    char signature[sizeof "sha256=" + sizeof derived];
    text_format(signature, sizeof signature, "sha256=%s",
                hmac_sha256((Bytes){(const uint8_t *)secret, strlen(secret)}, result->json).text);
    poster->is_posting = true;
    poster->posted = result->id;
    http_client_call(poster->client,
                     &(HttpCall){&settings->results_target,
                                 {{"X-Carom-Signature", signature}},
                                 "application/json",
                                 {(const uint8_t *)result->json, strlen(result->json)},
                                 CALL_SECONDS,
                                 .most_bytes = MAX_REPLY_BYTES,
                                 .done = on_posted,
                                 .context = poster});
}

/* The first time that there is a URL, posting starts after the results that are there already. */
static bool find_cursor(ResultPoster *poster, Error *error)
{
    if (!poster->has_cursor && result_cursor_load(poster->sql, &poster->cursor, error)) {
        poster->has_cursor = true;
        result_cursor_store(poster->sql, &poster->cursor, &(Error){0});
    }
    return poster->has_cursor;
}

static void on_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    ResultPoster *poster = context;
    NextResult next = {0};
    Error error;
    if (poster->is_posting || poster->settings->results_url == NULL) {
        return;
    }
    if (!find_cursor(poster, &error) ||
        !result_cursor_peek(poster->sql, &poster->cursor, &next, &error)) {
        back_off(poster, error.text);
    } else if (next.json != NULL) {
        post(poster, &next);
    } else {
        timer_fire_after(poster->timer, POLL_US);
    }
    poster->daemon->posts.waiting = next.remaining;
    free(next.json);
}

void result_poster_configure(ResultPoster *poster, const Settings *settings)
{
    poster->settings = settings;
    if (settings->results_url == NULL) {
        poster->daemon->posts.waiting = 0;
        return;
    }
    poster->client =
        poster->client != NULL ? poster->client : http_client_create(poster->base, NULL);
    find_cursor(poster, &(Error){0});
    poster->retry_us = 0;
    timer_fire_after(poster->timer, 0);
}

ResultPoster *result_poster_create(struct event_base *base, Daemon *daemon, Sql *sql)
{
    ResultPoster *poster = must_allocate(1, sizeof *poster);
    *poster = (ResultPoster){base, daemon, sql};
    poster->timer = must_have(evtimer_new(base, on_timer, poster));
    return poster;
}

void result_poster_free(ResultPoster *poster)
{
    if (poster != NULL) {
        http_client_free(poster->client);
        event_free(poster->timer);
        free(poster);
    }
}
