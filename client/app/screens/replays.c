/* The screen that lists the player's kept and recent replays, the latest first. */
#include "base/memory.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"
#include "game/mode.h"

typedef struct ReplayListItem {
    ReplayFileName file;
    char players[256]; /* empty until the file has been read */
    char detail[256];
    PlayTime length;
} ReplayListItem;

typedef struct ReplaysScreen {
    ReplayListItem *entries;
    uint32_t count, first, end; /* those from `first` up to `end` are shown */
} ReplaysScreen;

static void open_replays(App *app, void *state)
{
    ReplaysScreen *replays = state;
    ReplayFileName *files = replay_files_list(&app->profile, &replays->count);
    replays->entries = must_allocate(replays->count, sizeof(ReplayListItem));
    for (uint32_t i = 0; i < replays->count; i++) {
        replays->entries[i].file = files[i];
    }
    free(files);
}

static void close_replays(App *app, void *state)
{
    (void)app;
    free(((ReplaysScreen *)state)->entries);
}

static void describe(const Profile *profile, ReplayListItem *entry)
{
    Path path;
    Error error;
    Replay *replay = replay_files_path(profile, &entry->file, &path, &error)
                         ? replay_open(path.text, &error)
                         : NULL;
    for (uint32_t seat = 0; replay != NULL && seat < MAX_SEATS; seat++) {
        const SeatView *view = &replay->scoreboard.seats[seat];
        if (view->occupant != OCCUPANT_NOBODY || (replay->left_seats >> seat & 1)) {
            text_append(entry->players, sizeof entry->players, "%s%s %u",
                        entry->players[0] != '\0' ? "  ·  " : "",
                        replay->names[seat][0] != '\0' ? replay->names[seat] : "Bot", view->score);
        }
    }
    if (entry->players[0] == '\0') {
        text_clean(entry->players, sizeof entry->players, entry->file.name, sizeof entry->players);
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
    (void)elapsed_us;
    ReplaysScreen *replays = state;
    for (uint32_t i = replays->first; i < replays->end; i++) {
        if (replays->entries[i].players[0] == '\0') {
            describe(&app->profile, &replays->entries[i]);
            return;
        }
    }
}

/* A recent replay offers to be kept, and in a browser a kept one to be saved as a file. */
static void lay_out_replay(App *app, ReplayListItem *entry, Box box)
{
    Ui *ui = &app->ui;
    const char *offer = entry->file.is_recent ? "Keep" : platform.download != NULL ? "Save" : NULL;
    Box button = {box.x + box.w - 76, box.y, 76, box.h};
    box.w -= offer != NULL ? button.w + 10 : 0;
    bool watches = ui_entry(ui, box, entry->players, entry->detail, entry->length.text);
    /* An empty widget keeps the rows alike. */
    bool accepts = offer != NULL ? ui_button(ui, button, offer) : ui_add(ui, (Box){0}, "", false);
    Path path;
    if (!(watches || accepts) ||
        !replay_files_path(&app->profile, &entry->file, &path, &ui->error)) {
        return;
    }
    if (watches) {
        app_watch(app, path.text, &ui->error);
    } else if (entry->file.is_recent) {
        replay_files_keep(&app->profile, &entry->file, &ui->error);
    } else {
        platform.download(path.text);
    }
}

static void lay_out(App *app, void *state)
{
    ReplaysScreen *replays = state;
    Ui *ui = &app->ui;
    lay_out_page(ui, "Replays");
    Box row = wide_column(ui);
    if (replays->count == 0) {
        lay_out_note(ui, &row, theme_text, "None yet. Your latest matches will be here.");
    }
    row.h = ENTRY_HEIGHT;
    List list = {row, replays->count, rows_that_fit(ui, row, ROW_PITCH), 2};
    replays->end = ui_list(ui, list, &replays->first);
    for (uint32_t i = replays->first; i < replays->end; i++) {
        lay_out_replay(app, &replays->entries[i], ui_next_row(&row));
    }
    row.h = ROW_HEIGHT;
    if (platform.choose_replay == NULL) {
        lay_out_note(ui, &row, theme_text_dim,
                     "Only your last 20 matches stay, unless you keep them. To watch a replay from "
                     "elsewhere, drop its file on this window.");
    } else if (ui_button(ui, row, "Open a file")) {
        platform.choose_replay();
    }
}

const Screen replays_screen = {"replays",    sizeof(ReplaysScreen), lay_out,
                               open_replays, close_replays,         update};
