/* The screen that lists the player's saved replays, the latest first. */
#include "base/memory.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"
#include "game/mode.h"

#include <dirent.h>

typedef struct ReplayListItem {
    char name[256];
    char players[256]; /* empty until the file has been read */
    char detail[256];
    PlayTime length;
} ReplayListItem;

typedef struct ReplaysScreen {
    Path folder;
    ReplayListItem *entries;
    uint32_t count, first, end; /* those from `first` up to `end` are shown */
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
    for (uint32_t i = replays->first; i < replays->end; i++) {
        if (replays->entries[i].players[0] == '\0') {
            describe(replays, &replays->entries[i]);
            return;
        }
    }
}

static void lay_out_replay(App *app, const ReplaysScreen *replays, const ReplayListItem *entry,
                           Box box)
{
    Ui *ui = &app->ui;
    Box save = {box.x + box.w - 76, box.y, 76, box.h};
    box.w -= platform.download != NULL ? save.w + 10 : 0;
    bool watches = ui_entry(ui, box, entry->players, entry->detail, entry->length.text);
    bool saves = platform.download != NULL && ui_button(ui, save, "Save");
    Path path;
    if (!(watches || saves) || !path_join(&path, replays->folder.text, entry->name, &ui->error)) {
        return;
    }
    if (saves) {
        platform.download(path.text);
    } else {
        app_watch(app, path.text, &ui->error);
    }
}

static void lay_out(App *app, void *state)
{
    ReplaysScreen *replays = state;
    Ui *ui = &app->ui;
    lay_out_page(ui, "Replays");
    Box row = wide_column(ui);
    if (replays->count == 0) {
        lay_out_note(ui, &row, theme_text,
                     "None yet. Choose Keep the replay in a match's menu, or after the match.");
    }
    row.h = ENTRY_HEIGHT;
    List list = {row, replays->count, rows_that_fit(ui, row, ROW_PITCH),
                 platform.download != NULL ? 2 : 1};
    replays->end = ui_list(ui, list, &replays->first);
    for (uint32_t i = replays->first; i < replays->end; i++) {
        lay_out_replay(app, replays, &replays->entries[i], ui_next_row(&row));
    }
    row.h = ROW_HEIGHT;
    if (platform.choose_replay == NULL) {
        lay_out_note(ui, &row, theme_text_dim,
                     "To watch a replay from elsewhere, drop its file on this window.");
    } else if (ui_button(ui, row, "Open a file")) {
        platform.choose_replay();
    }
}

const Screen replays_screen = {"replays",    sizeof(ReplaysScreen), lay_out,
                               open_replays, close_replays,         update};
