/* The positions and rows that several screens share. */
#pragma once

#include "client/app/screens/screens.h"
#include "client/app/state/navigation.h"
#include "client/app/ui/text_field.h"
#include "client/app/ui/widgets.h"

/* The first row of a screen. `side_column` leaves the backdrop visible, and `wide_column` covers
 * it. */
static const Box side_column = {44, 124, 370, ROW_HEIGHT};
static const Box wide_column = {130, 124, 700, ROW_HEIGHT};

enum { ENTRY_HEIGHT = 60 };

/* Starts a screen that covers the backdrop. Returns the x of the next key hint. */
float lay_out_page(Ui *ui, const char *heading);

/* Lays out a paragraph as wide as `*row`, and moves `*row` below it. */
void lay_out_note(Ui *ui, Box *row, Color color, const char *text);

/* Rows that edit the app's settings directly. */
void lay_out_name(App *app, Box box);
void lay_out_mode_and_table(App *app, Box *row);
void lay_out_bots(App *app, Box box, bool is_enabled);

/* The table that the settings name, or else the catalog's first. */
const Table *chosen_table(const App *app);

/* The next table in `direction` that `suits` accepts; a NULL `suits` accepts any. The search wraps
 * round, and returns `from` if it finds no other. */
const Table *next_table(const Catalog *catalog, const Table *from, int direction,
                        bool (*suits)(const Catalog *catalog, const Table *from,
                                      const Table *table));

typedef struct DisplayName {
    char text[TABLE_NAME_SIZE];
} DisplayName;

/* Writes "NAME wins" for the seat's player, shortening a long name. */
void describe_winner(const Roster *roster, uint32_t seat, char *out, size_t size);

/* A mode's or a table's name, with a capital. */
DisplayName display_name(const char *name);
