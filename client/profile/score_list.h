/* High scores as a text file in the profile: those set on other people's servers, and in a browser
 * all of them. */
#pragma once

#include "client/profile/profile.h"
#include "proto/carom/high_score.h"

/* A table's scores. A line that cannot be read is skipped, and stays in the file. */
bool score_list_read(const Profile *profile, const char *table_name, HighScores *scores,
                     Error *error);

/* Adds a score, and drops the table's worst beyond KEPT_HIGH_SCORES. */
bool score_list_add(const Profile *profile, const char *table_name, const HighScore *entry,
                    Error *error);

/* The same in memory. Of equal scores, the one that was there stays ahead. */
void score_list_insert(HighScores *scores, const HighScore *entry);
