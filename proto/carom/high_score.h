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

static inline bool seat_belongs_to_player(const StoredSeat *seat)
{
    return seat->key.size == NET_KEY_SIZE && !seat->is_joining;
}

/* Whether the score of a seat in a finished match counts as a high score. */
static inline bool seat_sets_high_score(const StoredSeat *seat)
{
    return seat_belongs_to_player(seat) && seat->can_set_high_score && seat->score > 0;
}
