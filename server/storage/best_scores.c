#include "server/storage/best_scores.h"

#include "base/memory.h"
#include "base/text.h"

static size_t place_of(const BestScores *best, const char *table)
{
    size_t place = 0;
    while (place < best->count && strcmp(best->entries[place].table, table) != 0) {
        place++;
    }
    return place;
}

uint32_t best_scores_get(const BestScores *best, const char *table)
{
    size_t place = place_of(best, table);
    return place < best->count ? best->entries[place].score : 0;
}

void best_scores_offer(BestScores *best, const char *table, uint32_t score)
{
    if (score <= best_scores_get(best, table)) {
        return;
    }
    size_t place = place_of(best, table);
    if (place == best->count) {
        best->entries = must_grow(best->entries, best->count++, sizeof(BestScore));
        text_copy(best->entries[place].table, TABLE_NAME_SIZE, table);
    }
    best->entries[place].score = score;
}
