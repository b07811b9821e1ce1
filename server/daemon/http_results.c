#include "server/daemon/http_results.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/mode_list.h"
#include "server/daemon/json_views.h"
#include "server/storage/results_db.h"

#include <event2/keyvalq_struct.h>
#include <jansson.h>

enum { DEFAULT_RESULTS = 100, MAX_RESULTS = 1000 };

typedef struct Request {
    const Daemon *daemon;
    Sql *sql;
    struct evkeyvalq parameters;
    HttpAnswer *answer;
} Request;

/* NULL if it is missing or empty. */
static const char *parameter(const Request *request, const char *name)
{
    const char *value = evhttp_find_header(&request->parameters, name);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

static bool read_limit(const Request *request, int fallback, int most, int *limit)
{
    const char *text = parameter(request, "limit");
    int64_t value = fallback;
    bool is_good = text == NULL || (text_to_integer(text, &value) && value >= 1 && value <= most);
    *limit = is_good ? (int)value : 0;
    return is_good || fail(&request->answer->error, "limit is a whole number from 1 to %d", most);
}

/* Leaves `*mode` alone if none is given. */
static bool read_mode(const Request *request, const char **mode)
{
    const char *text = parameter(request, "mode");
    const Table *table = text != NULL ? catalog_find(&request->daemon->catalog, text, "") : NULL;
    *mode = table != NULL ? table->spec.mode->name : *mode;
    if (text == NULL || table != NULL) {
        return true;
    }
    Error *error = &request->answer->error;
    fail(error, "mode is one of");
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        text_append(error->text, sizeof error->text, "%s %s", i > 0 ? "," : "", mode_at(i)->name);
    }
    return false;
}

static void fail_to_read(HttpAnswer *answer)
{
    log_error("the results cannot be read: %s", answer->error.text);
    answer->status = HTTP_INTERNAL;
    fail(&answer->error, "the results cannot be read");
}

static void answer_results(const Request *request)
{
    HttpAnswer *answer = request->answer;
    ResultsQuery query = {.before = parameter(request, "before")};
    if (!read_limit(request, DEFAULT_RESULTS, MAX_RESULTS, &query.count) ||
        !read_mode(request, &query.mode)) {
        return;
    }
    if (request->sql->database == NULL) {
        answer->json = must_have(strdup("[]"));
    } else if (query.before != NULL && !results_db_has(request->sql, query.before)) {
        fail(&answer->error, "before is the match_id of a result, and no result has this one");
    } else if ((answer->json = results_db_json(request->sql, &query, &answer->error)) == NULL) {
        fail_to_read(answer);
    }
}

/* Returns how many rows it has. */
static size_t answer_board(const Request *request, BoardKind kind, const char *subject)
{
    int limit = 0;
    if (!read_limit(request, BOARD_ROWS, BOARD_ROWS, &limit)) {
        return 0;
    }
    BoardQuery query = {kind, subject, "", (uint32_t)limit, request->daemon->folder.replays.text};
    json_t *rows = board_as_json(request->sql, &query, &request->answer->error);
    if (rows != NULL) {
        request->answer->json = must_have(json_dumps(rows, JSON_REAL_PRECISION(8)));
    } else {
        fail_to_read(request->answer);
    }
    size_t count = json_array_size(rows);
    json_decref(rows);
    return count;
}

static void answer_leaderboard(const Request *request)
{
    const char *mode = mode_at(0)->name;
    if (read_mode(request, &mode)) {
        answer_board(request, BOARD_RATINGS, mode);
    }
}

/* A table that the server no longer has still has its scores. */
static void answer_high_scores(const Request *request)
{
    const Catalog *catalog = &request->daemon->catalog;
    const char *name = parameter(request, "table");
    const Table *table = name != NULL ? catalog_find(catalog, "", name) : NULL;
    for (uint32_t i = 0; name == NULL && table == NULL && i < catalog->count; i++) {
        table = mode_has_high_scores(catalog->tables[i]->spec.mode) ? catalog->tables[i] : NULL;
    }
    HttpAnswer *answer = request->answer;
    if (answer_board(request, BOARD_HIGH_SCORES, table != NULL ? table->spec.name : name) == 0 &&
        table == NULL && answer->json != NULL) {
        char tables[256];
        catalog_describe(catalog, tables, sizeof tables);
        fail(&answer->error, "there is no such table; there are %s", tables);
        free(answer->json);
        answer->json = NULL;
    }
}

bool http_results_answer(const Daemon *daemon, Sql *sql, const struct evhttp_uri *uri,
                         HttpAnswer *answer)
{
    static const struct {
        const char *path;
        void (*answer)(const Request *request);
    } routes[] = {{"/results", answer_results},
                  {"/leaderboard", answer_leaderboard},
                  {"/high-scores", answer_high_scores}};
    const char *path = evhttp_uri_get_path(uri);
    const char *query = evhttp_uri_get_query(uri);
    for (size_t i = 0; path != NULL && i < COUNT_OF(routes); i++) {
        if (strcmp(path, routes[i].path) == 0) {
            Request request = {daemon, sql, .answer = answer};
            *answer = (HttpAnswer){HTTP_BADREQUEST};
            /* 1.0 ignored the query, so one that cannot be parsed is as none. */
            evhttp_parse_query_str(query != NULL ? query : "", &request.parameters);
            routes[i].answer(&request);
            evhttp_clear_headers(&request.parameters);
            answer->status = answer->json != NULL ? HTTP_OK : answer->status;
            return true;
        }
    }
    return false;
}
