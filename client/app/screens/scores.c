/* The screen that shows the high scores that were set at this machine, one table at a time. */
#include "client/app/screens/layout.h"
#include "game/mode.h"

typedef struct ScoresScreen {
    const Table *table;
    HighScores best;
    uint32_t first;
    Error error; /* why the scores could not be read, or empty */
} ScoresScreen;

static bool has_high_scores(const Catalog *catalog, const Table *from, const Table *table)
{
    (void)catalog;
    (void)from;
    return mode_has_high_scores(table->spec.mode);
}

static void load(App *app, ScoresScreen *scores, const Table *table)
{
    *scores = (ScoresScreen){table};
    score_store_read(&app->profile, table->spec.name, &scores->best, &scores->error);
}

static void open_scores(App *app, void *state)
{
    const Table *table = chosen_table(app);
    load(app, state,
         has_high_scores(NULL, NULL, table) ? table
                                            : next_table(&app->catalog, table, 1, has_high_scores));
}

static void lay_out_entry(Ui *ui, Box row, uint32_t place, const HighScore *entry)
{
    char text[WIDGET_LABEL_SIZE];
    float middle = box_center(row).y;
    text_format(text, sizeof text, "%u. %s %u", place, entry->name, entry->score);
    ui_add(ui, row, text, false);
    text_format(text, sizeof text, "%u", place);
    ui_text(ui, row.x + 40, middle, (TextStyle){18, theme_text_dim, ALIGN_RIGHT}, text);
    ui_text(ui, row.x + 64, middle,
            (TextStyle){20, place == 1 ? theme_seat(1) : theme_text,
                        .width = row.w / 2 - (row.w < 500 ? 90 : 0)},
            entry->name);
    text_format(text, sizeof text, "%u", entry->score);
    ui_text(ui, row.x + row.w - 128, middle,
            (TextStyle){22, place == 1 ? theme_seat(1) : theme_text, ALIGN_RIGHT}, text);
    ui_text(ui, row.x + row.w - ROW_PADDING, middle, (TextStyle){15, theme_text_dim, ALIGN_RIGHT},
            date_for_people(entry->achieved_at, false).text);
}

static void lay_out(App *app, void *state)
{
    ScoresScreen *scores = state;
    Ui *ui = &app->ui;
    lay_out_page(ui, "High scores");
    Box row = wide_column(ui);
    int direction = ui_choice(ui, ui_next_row(&row), "Table",
                              display_name(scores->table->spec.name).text, true);
    if (direction != 0) {
        load(app, scores, next_table(&app->catalog, scores->table, direction, has_high_scores));
    }
    row.y += 10;
    if (scores->error.text[0] != '\0') {
        lay_out_note(ui, &row, theme_warning, ui_sentence(scores->error.text).text);
    } else if (scores->best.count == 0) {
        lay_out_note(ui, &row, theme_text_dim,
                     "None yet. Finish a game of pinball on this table to set the first.");
    }
    row.h = 36;
    uint32_t end =
        ui_list(ui, (List){row, scores->best.count, rows_that_fit(ui, row, 0), 0}, &scores->first);
    for (uint32_t i = scores->first; i < end; i++) {
        lay_out_entry(ui, ui_next_row(&row), i + 1, &scores->best.entries[i]);
    }
}

const Screen scores_screen = {"scores", sizeof(ScoresScreen), lay_out, open_scores};
