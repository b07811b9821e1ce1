/* The screen that lists the player's saved replays, the latest first. */
#include "base/memory.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "game/mode.h"

#include <dirent.h>

enum { VISIBLE_REPLAYS = 7 };

typedef struct ReplayListItem {
    char name[256];
    char players[256]; /* empty until the file has been read */
    char detail[256];
    PlayTime length;
} ReplayListItem;

typedef struct ReplaysScreen {
    Path folder;
    ReplayListItem *entries;
    uint32_t count, first;
} ReplaysScreen;

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const ReplayListItem *)b)->name, ((const ReplayListItem *)a)->name);
}

static void open_replays(App *app, void *state)
{
    ReplaysScreen *replays = state;
    DIR *folder = path_join(&replays->folder, app->profile.folder.text, "replays", &(Error){0})
                      ? opendir(replays->folder.text)
                      : NULL;
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *file; (file = readdir(folder)) != NULL;) {
        const char *suffix = strrchr(file->d_name, '.');
        if (suffix != NULL && SDL_strcasecmp(suffix, ".carom") == 0) {
            replays->entries = must_grow(replays->entries, replays->count, sizeof(ReplayListItem));
            ReplayListItem *entry = &replays->entries[replays->count++];
            *entry = (ReplayListItem){0};
            text_copy(entry->name, sizeof entry->name, file->d_name);
        }
    }
    closedir(folder);
    if (replays->count > 0) {
        qsort(replays->entries, replays->count, sizeof(ReplayListItem), compare_entries);
    }
}

static void close_replays(App *app, void *state)
{
    (void)app;
    free(((ReplaysScreen *)state)->entries);
}

static void describe(const ReplaysScreen *replays, ReplayListItem *entry)
{
    Path path;
    Error error;
    Replay *replay = path_join(&path, replays->folder.text, entry->name, &error)
                         ? replay_open(path.text, &error)
                         : NULL;
    for (uint32_t seat = 0; replay != NULL && seat < MAX_SEATS; seat++) {
        const SeatView *view = &replay->scoreboard.seats[seat];
        if (view->occupant != OCCUPANT_NOBODY) {
            text_append(entry->players, sizeof entry->players, "%s%s %u",
                        entry->players[0] != '\0' ? "  ·  " : "",
                        replay->names[seat][0] != '\0' ? replay->names[seat] : "Bot", view->score);
        }
    }
    if (entry->players[0] == '\0') {
        text_clean(entry->players, sizeof entry->players, entry->name, sizeof entry->players);
    }
    if (replay == NULL) {
        text_copy(entry->detail, sizeof entry->detail, "Cannot be played");
        return;
    }
    text_format(entry->detail, sizeof entry->detail, "%s · %s%s",
                display_name(replay->table->spec.mode->name).text,
                date_for_people(replay->header.started_at, true).text,
                replay_is_complete(replay) ? "" : " · incomplete");
    entry->length = play_time_text(replay->tick_count);
    replay_free(replay);
}

/* Reads at most one replay in each update, so that a long list does not freeze the window. */
static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)app;
    (void)elapsed_us;
    ReplaysScreen *replays = state;
    for (uint32_t i = replays->first; i < min_int(replays->first + VISIBLE_REPLAYS, replays->count);
         i++) {
        if (replays->entries[i].players[0] == '\0') {
            describe(replays, &replays->entries[i]);
            return;
        }
    }
}

static void lay_out(App *app, void *state)
{
    ReplaysScreen *replays = state;
    Ui *ui = &app->ui;
    lay_out_page(ui, "Replays");
    Box row = wide_column;
    if (replays->count == 0) {
        lay_out_note(ui, &row, theme_text,
                     "None yet. Press F5 in a match, or choose Keep the replay after one.");
    }
    row.h = ENTRY_HEIGHT;
    uint32_t end = ui_list(ui, (List){row, replays->count, VISIBLE_REPLAYS, 1}, &replays->first);
    for (uint32_t i = replays->first; i < end; i++) {
        const ReplayListItem *entry = &replays->entries[i];
        Path path;
        if (ui_entry(ui, ui_next_row(&row), entry->players, entry->detail, entry->length.text) &&
            path_join(&path, replays->folder.text, entry->name, &ui->error)) {
            app_watch(app, path.text, &ui->error);
        }
    }
    lay_out_note(ui, &row, theme_text_dim,
                 "To watch a replay from elsewhere, drop its file on this window.");
}

const Screen replays_screen = {"replays",    sizeof(ReplaysScreen), lay_out,
                               open_replays, close_replays,         update};
