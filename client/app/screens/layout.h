/* The positions and rows that several screens share. */
#pragma once

#include "client/app/screens/screens.h"
#include "client/app/state/navigation.h"
#include "client/app/ui/hint_bar.h"
#include "client/app/ui/text_field.h"
#include "client/app/ui/widgets.h"

/* The first row of a screen. The side column leaves the backdrop visible, and the wide one covers
 * it. The first column is the wide one, except on a short layout, which has two. */
Box side_column(const Ui *ui);
Box wide_column(const Ui *ui);
Box first_column(const Ui *ui);

/* On a short layout, moves `*row` to the top of the second column. */
void next_column(const Ui *ui, Box *row);

/* How many rows like this one fit between it and the page's bottom, less `spare` units. */
uint32_t rows_that_fit(const Ui *ui, Box row, float spare);

/* A box of this size in the middle of the page, but no wider than the page allows. */
Box centered_box(const Ui *ui, float width, float height);

/* The `index`th of `count` equal parts of a row. */
Box part_of_row(Box row, int index, int count);

enum { ENTRY_HEIGHT = 60 };

/* Starts a screen that covers the backdrop. Returns the x of the next key hint. */
float lay_out_page(Ui *ui, const char *heading);

/* Lays out a paragraph as wide as `*row`, and moves `*row` below it. */
void lay_out_note(Ui *ui, Box *row, Color color, const char *text);

/* The same for words that tell of a state, which the input log then has too. */
void lay_out_status_note(Ui *ui, Box *row, Color color, const char *text);

/* The last thing on a screen beside the attract match: a note, with that match under it. */
void lay_out_last_note(App *app, Box row, const char *text);

/* Rows that edit the app's settings directly. */
void lay_out_name(App *app, Box box);
void lay_out_mode_and_table(App *app, Box *row);
void lay_out_bots(App *app, Box box, bool is_enabled);

/* The table that the settings name, or else the catalog's first. */
const Table *chosen_table(const App *app);

/* What a menu offers first for a mode: a table with missions if it has one. NULL for no such mode.
 */
const Table *featured_table(const Catalog *catalog, const char *mode);

/* The next table in `direction` that `suits` accepts; a NULL `suits` accepts any. The search wraps
 * round, and returns `from` if it finds no other. */
const Table *next_table(const Catalog *catalog, const Table *from, int direction,
                        bool (*suits)(const Catalog *catalog, const Table *from,
                                      const Table *table));

typedef struct DisplayName {
    char text[TABLE_NAME_SIZE];
} DisplayName;

/* Writes "NAME wins", shortening a long name. */
void describe_winner(const char *name, char *out, size_t size);

/* A mode's or a table's name, with a capital. */
DisplayName display_name(const char *name);
