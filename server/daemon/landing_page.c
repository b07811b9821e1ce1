#include "server/daemon/landing_page.h"

#include "base/memory.h"
#include "game/mode_list.h"
#include "server/daemon/json_views.h"
#include "server/daemon/room_control.h"
#include "server/storage/results_db.h"

enum { MAX_ROOMS = 20, MAX_ROWS = 10 };

/* Without a new result the boards are still read this often, since replays get pruned. */
#define RECORDS_LIFE_US (60 * SECOND_US)

/* A board that is empty, or cannot be read, is left out. */
static void add_board(json_t *boards, const Daemon *daemon, Sql *sql, BoardKind kind,
                      const char *subject)
{
    BoardQuery query = {kind, subject, "", MAX_ROWS, daemon->folder.replays.text};
    json_t *rows = board_as_json(sql, &query, &(Error){0});
    if (json_array_size(rows) > 0) {
        json_array_append_new(boards, json_pack("{ss sO}", "subject", subject, "rows", rows));
    }
    json_decref(rows);
}

static json_t *read_matches(const Daemon *daemon, Sql *sql)
{
    Error ignored;
    json_t *matches = must_have(json_array());
    json_t *latest = json_from_database(
        results_db_json(sql, &(ResultsQuery){MAX_ROWS, .is_showcase = true}, &ignored), &ignored);
    for (size_t i = 0; i < json_array_size(latest); i++) {
        json_t *match = json_array_get(latest, i);
        const char *replay = json_string_value(json_object_get(match, "replay"));
        Path path;
        if (replay != NULL && path_join(&path, daemon->folder.replays.text, replay, &ignored) &&
            file_exists(path.text)) {
            json_array_append(matches, match);
        }
    }
    json_decref(latest);
    return matches;
}

static json_t *read_records(const Daemon *daemon, Sql *sql)
{
    json_t *ratings = must_have(json_array());
    json_t *high_scores = must_have(json_array());
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        add_board(ratings, daemon, sql, BOARD_RATINGS, mode_at(i)->name);
    }
    for (uint32_t i = 0; i < daemon->catalog.count; i++) {
        const TableSpec *spec = &daemon->catalog.tables[i]->spec;
        if (mode_has_high_scores(spec->mode)) {
            add_board(high_scores, daemon, sql, BOARD_HIGH_SCORES, spec->name);
        }
    }
    return must_have(json_pack("{so so so}", "ratings", ratings, "high_scores", high_scores,
                               "matches", read_matches(daemon, sql)));
}

static void refresh_records(LandingPage *page, const Daemon *daemon, Sql *sql)
{
    uint64_t results = archive_stats(daemon->folder.archive).results;
    if (page->records == NULL || results != page->results ||
        clock_now_us() - page->read_us >= RECORDS_LIFE_US) {
        json_decref(page->records);
        *page = (LandingPage){read_records(daemon, sql), results, clock_now_us()};
    }
}

void landing_page_publish(LandingPage *page, Daemon *daemon, Sql *sql)
{
    const LiveConfig *live = &daemon->config.live;
    const char *access = live->has_allow_list             ? "allow_list"
                         : live->password.text[0] != '\0' ? "password"
                                                          : "open";
    uint32_t players = control_totals(daemon).players;
    json_t *info = must_have(json_pack(
        "{ss ss ss ss si sb sb}", "name", live->name, "motd", live->motd, "key",
        net_key_fingerprint(&daemon->config.key.public_key).text, "access", access, "players",
        players, "draining", daemon->drain_end_us != 0, "quick_match", !daemon->settings.agones));
    if (strcmp(access, "open") == 0) {
        json_object_set_new(info, "rooms", public_rooms_as_json(daemon, MAX_ROOMS));
        if (sql->database != NULL) {
            refresh_records(page, daemon, sql);
            json_object_update(info, page->records);
        }
    }
    char *text = must_have(json_dumps(info, JSON_COMPACT | JSON_REAL_PRECISION(6)));
    net_web_set_info(daemon->web.gateway, text);
    free(text);
    json_decref(info);
}

void landing_page_clear(LandingPage *page)
{
    json_decref(page->records);
    *page = (LandingPage){0};
}
