/* Each table's best score, in memory, so that starting a match needs no disk. A table is known by
 * its name, so that its score outlives a change to it. */
#pragma once

#include "game/table.h"

typedef struct BestScore {
    char table[TABLE_NAME_SIZE];
    uint32_t score;
} BestScore;

/* Zeros are an empty list. The owner frees `entries`. */
typedef struct BestScores {
    BestScore *entries;
    size_t count;
} BestScores;

/* 0 for a table with none. */
uint32_t best_scores_get(const BestScores *best, const char *table);

/* Keeps the score if it is the table's best. */
void best_scores_offer(BestScores *best, const char *table, uint32_t score);
