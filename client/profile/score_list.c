#include "client/profile/score_list.h"

#include "base/memory.h"
#include "game/table.h"

#include <inttypes.h>

/* After its header, a line "TABLE SCORE UNIX-TIME NAME" for each score. */
static const ProfileList list = {"high-scores", "carom-scores 1"};

enum { LINE_SIZE = TABLE_NAME_SIZE + NAME_SIZE + 40 };

/* False unless the line is a score on this table. */
static bool parse_line(const char *line, const char *table_name, HighScore *entry)
{
    char copy[LINE_SIZE];
    char *name = NULL;
    text_copy(copy, sizeof copy, line);
    const char *table = strtok_r(copy, " \t", &name);
    const char *score = table != NULL ? strtok_r(NULL, " \t", &name) : NULL;
    const char *date = score != NULL ? strtok_r(NULL, " \t", &name) : NULL;
    int64_t points = 0;
    if (date == NULL || strcmp(table, table_name) != 0 || !text_to_integer(score, &points) ||
        points < 0 || points > UINT32_MAX || !text_to_integer(date, &entry->achieved_at)) {
        return false;
    }
    entry->score = (uint32_t)points;
    text_clean(entry->name, sizeof entry->name, name != NULL ? name : "", MAX_NAME_CHARACTERS);
    return true;
}

void score_list_insert(HighScores *scores, const HighScore *entry)
{
    uint32_t place = scores->count;
    for (; place > 0 && scores->entries[place - 1].score < entry->score; place--) {
        if (place < KEPT_HIGH_SCORES) {
            scores->entries[place] = scores->entries[place - 1];
        }
    }
    if (place < KEPT_HIGH_SCORES) {
        scores->entries[place] = *entry;
    }
    scores->count += scores->count < KEPT_HIGH_SCORES;
}

/* Returns the lines that are not this table's, with room for all of its own after them. */
static char *split_list(const Profile *profile, const char *table_name, HighScores *scores,
                        size_t *size, Error *error)
{
    Path path;
    scores->count = 0;
    char *text = profile_read_list(profile, &list, &path, error);
    if (text == NULL) {
        return NULL;
    }
    *size = strlen(text) + (size_t)KEPT_HIGH_SCORES * LINE_SIZE;
    char *others = must_allocate(*size, 1);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        HighScore entry;
        if (parse_line(line, table_name, &entry)) {
            score_list_insert(scores, &entry);
        } else {
            text_append(others, *size, "%s\n", line);
        }
    }
    free(text);
    return others;
}

bool score_list_read(const Profile *profile, const char *table_name, HighScores *scores,
                     Error *error)
{
    char *others = split_list(profile, table_name, scores, &(size_t){0}, error);
    bool is_read = others != NULL;
    free(others);
    return is_read;
}

bool score_list_add(const Profile *profile, const char *table_name, const HighScore *entry,
                    Error *error)
{
    HighScores scores;
    size_t size = 0;
    char *text = split_list(profile, table_name, &scores, &size, error);
    if (text == NULL) {
        return false;
    }
    score_list_insert(&scores, entry);
    for (const HighScore *each = scores.entries; each < scores.entries + scores.count; each++) {
        text_append(text, size, "%s %u %" PRId64 " %s\n", table_name, each->score,
                    each->achieved_at, each->name);
    }
    bool is_written = profile_write_list(profile, &list, text, error);
    free(text);
    return is_written;
}
