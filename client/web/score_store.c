/* The page keeps its high scores in a list, since SQLite would add half to its download. */
#include "client/app/play/score_store.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "client/profile/score_list.h"

struct ScoreStore {
    const Profile *profile;
};

ScoreStore *score_store_open(const Catalog *catalog, const Profile *profile, Error *error)
{
    (void)catalog;
    (void)error;
    ScoreStore *store = must_allocate(1, sizeof *store);
    store->profile = profile;
    return store;
}

static void on_save(void *context, SavedRoom *room)
{
    const MatchResult *match = room->result;
    for (pb_size_t i = 0; match != NULL && i < match->seats_count; i++) {
        HighScore entry = {match->seats[i].score, .achieved_at = clock_date_s()};
        text_copy(entry.name, sizeof entry.name, match->seats[i].name);
        Error error;
        if (match->seats[i].sets_high_score &&
            !score_list_add(((ScoreStore *)context)->profile, match->table, &entry, &error)) {
            log_warning("the score is not kept: %s", error.text);
        }
    }
    free(room);
}

static uint32_t on_high_score(void *context, const Table *table)
{
    HighScores scores;
    score_list_read(((ScoreStore *)context)->profile, table->spec.name, &scores, &(Error){0});
    return scores.count > 0 ? scores.entries[0].score : 0;
}

Server *score_store_create_server(ScoreStore *store, ServerConfig *config, int64_t now_us)
{
    config->storage = (StorageHooks){store, .save = on_save, .high_score = on_high_score};
    return server_create(config, now_us);
}

/* A score is stored at once, so there is nothing to wait for or to report. */
int64_t score_store_update_server(ScoreStore *store, Server *server, int64_t now_us)
{
    (void)store;
    return server_update(server, now_us);
}

void score_store_close(ScoreStore *store)
{
    free(store);
}

bool score_store_read(const Profile *profile, const char *table_name, HighScores *scores,
                      Error *error)
{
    return score_list_read(profile, table_name, scores, error);
}
