/* What a high score is, for whatever stores them. */
#pragma once

#include "proto/carom/messages.h"

enum { KEPT_HIGH_SCORES = 100 }; /* of each table */

typedef struct HighScore {
    uint32_t score;
    char name[NAME_SIZE];
    int64_t achieved_at; /* Unix time */
} HighScore;

typedef struct HighScores {
    HighScore entries[KEPT_HIGH_SCORES]; /* the best first */
    uint32_t count;
} HighScores;
