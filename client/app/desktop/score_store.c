/* The desktop keeps its results and high scores as a server does, in PROFILE/scores.db. */
#include "client/app/play/score_store.h"

#include "base/log.h"
#include "base/time_units.h"
#include "client/profile/score_list.h"
#include "server/storage/archive.h"

static const char file_name[] = "scores.db";

ScoreStore *score_store_open(const Catalog *catalog, const Profile *profile, Error *error)
{
    Path path;
    return profile_prepare_file(profile, file_name, &path, error)
               ? (ScoreStore *)archive_open(&(ArchiveConfig){catalog, path.text}, error)
               : NULL;
}

Server *score_store_create_server(ScoreStore *store, ServerConfig *config, int64_t now_us)
{
    config->storage = archive_hooks((Archive *)store);
    Server *server = server_create(config, now_us);
    Error error;
    if (!archive_start((Archive *)store, server, &error)) {
        log_warning("scores will not be kept: %s", error.text);
    }
    return server;
}

int64_t score_store_update_server(ScoreStore *store, Server *server, int64_t now_us)
{
    archive_report((Archive *)store, server);
    return server_update(server, now_us);
}

void score_store_close(ScoreStore *store)
{
    if (store != NULL && archive_stop((Archive *)store, 3 * SECOND_US) != WRITER_STUCK) {
        archive_free((Archive *)store);
    }
}

bool score_store_read(const Profile *profile, const char *table_name, HighScores *scores,
                      Error *error)
{
    Path path;
    Records *records = profile_prepare_file(profile, file_name, &path, error)
                           ? records_open(path.text, error)
                           : NULL;
    scores->count = 0;
    if (records != NULL) {
        records_high_scores(records, table_name, scores);
    }
    records_close(records);
    HighScores online;
    if (records == NULL || !score_list_read(profile, table_name, &online, error)) {
        return false;
    }
    for (uint32_t i = 0; i < online.count; i++) {
        score_list_insert(scores, &online.entries[i]);
    }
    return true;
}
