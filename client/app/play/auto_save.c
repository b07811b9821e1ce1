#include "client/app/play/auto_save.h"

#include "base/clock.h"
#include "base/log.h"
#include "client/profile/score_list.h"

/* The result comes before the last ticks are verified, and the next play 3 s later at the soonest.
 */
#define LAST_TICKS_US SECOND_US

void auto_save_update(AutoSave *auto_save, const ClientStatus *status, int64_t now_us)
{
    if (auto_save->write_at_us != 0) {
        if (now_us >= auto_save->write_at_us) {
            auto_save_flush(auto_save);
        }
    } else if (status->roster.phase == ROOM_MATCH) {
        auto_save->has_played |= status->seat != NO_SEAT;
        auto_save->latest = (ReplayFileName){0};
    } else if (auto_save->has_played) {
        auto_save->write_at_us = now_us + LAST_TICKS_US;
    }
}

void auto_save_flush(AutoSave *auto_save)
{
    ReplayFileName file = {.is_recent = true};
    Error error;
    if (auto_save->has_played && auto_save->recording->recorder.table != NULL) {
        if (recording_save_match(auto_save->recording, auto_save->profile, &file, &error)) {
            auto_save->latest = file;
        } else {
            log_warning("the replay is not kept: %s", error.text);
        }
    }
    auto_save->has_played = false;
    auto_save->write_at_us = 0;
}

bool auto_save_keep_replay(AutoSave *auto_save, ReplayFileName *file, Error *error)
{
    if (auto_save->write_at_us != 0) {
        auto_save_flush(auto_save);
    }
    ReplayFileName *latest = &auto_save->latest;
    if (latest->name[0] == '\0') {
        *file = (ReplayFileName){0};
        return recording_save_match(auto_save->recording, auto_save->profile, file, error);
    }
    bool is_kept = !latest->is_recent || replay_files_keep(auto_save->profile, latest, error);
    *file = *latest;
    return is_kept;
}

void auto_save_add_high_score(const AutoSave *auto_save, const MatchResult *result)
{
    const ResultSeat *own = result->own_seat != NO_SEAT ? &result->seats[result->own_seat] : NULL;
    if (own == NULL || !own->sets_high_score || strpbrk(result->table, " \t") != NULL) {
        return;
    }
    HighScore entry = {own->score, .achieved_at = clock_date_s()};
    text_copy(entry.name, sizeof entry.name, own->name);
    Error error;
    if (!score_list_add(auto_save->profile, result->table, &entry, &error)) {
        log_warning("the score is not kept: %s", error.text);
    }
}
