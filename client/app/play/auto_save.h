/* What the profile keeps of the player's matches without being asked: their recent replays, and the
 * high scores that they set on other people's servers. */
#pragma once

#include "client/profile/recording.h"

/* Set the first two members, which are borrowed, and zero the rest. */
typedef struct AutoSave {
    const Profile *profile;
    Recording *recording;
    bool has_played;       /* in the latest match, whose replay is not written yet */
    int64_t write_at_us;   /* 0 while that match is under way */
    ReplayFileName latest; /* empty unless that replay has been written */
} AutoSave;

/* Call it after each update of the connection. */
void auto_save_update(AutoSave *auto_save, const ClientStatus *status, int64_t now_us);

/* Writes a replay that is still due, as the player leaves. */
void auto_save_flush(AutoSave *auto_save);

/* Keeps the latest match's replay for good, as far as it has come, and gives its file. */
bool auto_save_keep_replay(AutoSave *auto_save, ReplayFileName *file, Error *error);

void auto_save_add_high_score(const AutoSave *auto_save, const MatchResult *result);
