#include "client/app/screens/layout.h"

#include "game/race_table.h"

Box side_column(const Ui *ui)
{
    static const Box columns[] = {[LAYOUT_WIDE] = {44, 124, 370, ROW_HEIGHT},
                                  [LAYOUT_TALL] = {16, 70, 408, ROW_HEIGHT},
                                  [LAYOUT_SHORT] = {44, 68, 425, ROW_HEIGHT}};
    return columns[ui->canvas->shape];
}

Box wide_column(const Ui *ui)
{
    Box side = side_column(ui);
    return ui->canvas->shape == LAYOUT_TALL ? side : (Box){130, side.y, 700, side.h};
}

Box first_column(const Ui *ui)
{
    return ui->canvas->shape == LAYOUT_SHORT ? side_column(ui) : wide_column(ui);
}

void next_column(const Ui *ui, Box *row)
{
    Box first = side_column(ui);
    if (ui->canvas->shape == LAYOUT_SHORT) {
        *row = (Box){ui->canvas->layout_size.x - first.x - first.w, first.y, first.w, row->h};
    }
}

uint32_t rows_that_fit(const Ui *ui, Box row, float spare)
{
    enum { MOST = 12 }; /* so that a very tall layout stays within MAX_WIDGETS */
    float bottom = ui->canvas->layout_size.y - (canvas_is_compact(ui->canvas) ? 0 : 44) - spare;
    return (uint32_t)clampf((bottom - row.y) / (row.h + ROW_PITCH - ROW_HEIGHT), 1, MOST);
}

Box centered_box(const Ui *ui, float width, float height)
{
    PhysVec page = ui->canvas->layout_size;
    width = SDL_min(width, page.x - 32);
    return (Box){(page.x - width) / 2, (page.y - height) / 2, width, height};
}

Box part_of_row(Box row, int index, int count)
{
    float pitch = (row.w + 10) / (float)count;
    return (Box){row.x + pitch * (float)index, row.y, pitch - 10, row.h};
}

float lay_out_page(Ui *ui, const char *heading)
{
    ui_dim_background(ui, 1);
    return ui_page(ui, wide_column(ui).x, heading);
}

void lay_out_note(Ui *ui, Box *row, Color color, const char *text)
{
    row->y += 18 + ui_paragraph(ui, row->x + 2, row->y + 14,
                                (TextStyle){16, color, .width = row->w - 4}, text);
}

void lay_out_status_note(Ui *ui, Box *row, Color color, const char *text)
{
    ui_add(ui, *row, text, false);
    lay_out_note(ui, row, color, text);
}

void lay_out_last_note(App *app, Box row, const char *text)
{
    row.y += 10;
    next_column(&app->ui, &row);
    lay_out_note(&app->ui, &row, theme_text_dim, text);
    app->backdrop.attract_top = row.y + 6;
}

DisplayName display_name(const char *name)
{
    DisplayName label;
    text_copy(label.text, sizeof label.text, name);
    char *last_word = strrchr(label.text, '-');
    if (last_word != NULL && strcmp(last_word, RACE_SUFFIX) == 0) {
        *last_word = '\0';
    }
    label.text[0] = name[0] >= 'a' && name[0] <= 'z' ? (char)SDL_toupper(name[0]) : name[0];
    return label;
}

void describe_winner(const char *name, char *out, size_t size)
{
    bool is_whole = text_clean(out, size, name, 14) == TEXT_OK;
    text_append(out, size, "%s wins", is_whole ? "" : "…");
}

void lay_out_name(App *app, Box box)
{
    PlayerSettings *settings = &app->settings;
    TextField field = {"Your name", settings->name, sizeof settings->name, MAX_NAME_CHARACTERS,
                       "Player"};
    if (ui_text_field(&app->ui, box, &field)) {
        app->ui.event.command = UI_NEXT;
    }
}

const Table *chosen_table(const App *app)
{
    const Table *table = catalog_find(&app->catalog, "", app->settings.table);
    return table != NULL ? table : app->catalog.tables[0];
}

const Table *next_table(const Catalog *catalog, const Table *from, int direction,
                        bool (*suits)(const Catalog *catalog, const Table *from,
                                      const Table *table))
{
    uint32_t index = 0;
    while (catalog->tables[index] != from) {
        index++;
    }
    do {
        index = (index + catalog->count + (uint32_t)direction) % catalog->count;
    } while (catalog->tables[index] != from && suits != NULL &&
             !suits(catalog, from, catalog->tables[index]));
    return catalog->tables[index];
}

static bool is_same_mode(const Catalog *catalog, const Table *from, const Table *table)
{
    (void)catalog;
    return table->spec.mode == from->spec.mode;
}

static bool opens_other_mode(const Catalog *catalog, const Table *from, const Table *table)
{
    return table->spec.mode != from->spec.mode &&
           table == catalog_find(catalog, table->spec.mode->name, "");
}

const Table *featured_table(const Catalog *catalog, const char *mode)
{
    for (uint32_t i = 0; i < catalog->builtin_count; i++) {
        const TableSpec *spec = &catalog->tables[i]->spec;
        if (strcmp(spec->mode->name, mode) == 0 && spec->rules.mission_count > 0) {
            return catalog->tables[i];
        }
    }
    return catalog_find(catalog, mode, "");
}

void lay_out_mode_and_table(App *app, Box *row)
{
    Ui *ui = &app->ui;
    const Catalog *catalog = &app->catalog;
    const Table *table = chosen_table(app);
    int direction =
        ui_choice(ui, ui_next_row(row), "Mode", display_name(table->spec.mode->name).text, true);
    if (direction != 0) {
        /* The modes are in the order of their first tables. */
        const Table *first = catalog_find(catalog, table->spec.mode->name, "");
        const Mode *mode = next_table(catalog, first, direction, opens_other_mode)->spec.mode;
        table = featured_table(catalog, mode->name);
    }
    direction = ui_choice(ui, ui_next_row(row), "Table", display_name(table->spec.name).text,
                          next_table(catalog, table, 1, is_same_mode) != table);
    table = next_table(catalog, table, direction, is_same_mode);
    text_copy(app->settings.table, sizeof app->settings.table, table->spec.name);
    attract_show(&app->backdrop.attract, table);
}

void lay_out_bots(App *app, Box box, bool is_enabled)
{
    int32_t *level = &app->settings.bot_level;
    int direction =
        ui_choice(&app->ui, box, "Bots",
                  is_enabled ? display_name(bot_level_name(*level)).text : "None", is_enabled);
    *level = (*level + direction + 4) % 3 - 1;
}
