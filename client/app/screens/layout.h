/* Where screens put things, and the rows that several of them have. */
#pragma once

#include "client/app/screens/screens.h"
#include "client/app/state/navigation.h"
#include "client/app/ui/text_field.h"
#include "client/app/ui/widgets.h"

/* The first row of a screen that leaves the match behind it in view, and of one that covers it. */
static const Box side_column = {44, 124, 370, ROW_HEIGHT};
static const Box wide_column = {130, 124, 700, ROW_HEIGHT};

enum { ENTRY_HEIGHT = 60 };

/* Starts a screen that covers the match. Returns where the next hint goes. */
float lay_out_page(Ui *ui, const char *heading);

/* A paragraph as wide as the row, which moves down past it. */
void lay_out_note(Ui *ui, Box *row, Color color, const char *text);

/* These change the settings. */
void lay_out_name(App *app, Box box);
void lay_out_mode_and_table(App *app, Box *row);
void lay_out_bots(App *app, Box box, bool is_enabled);

/* The one in the settings, or else the first. */
const Table *chosen_table(const App *app);

/* The next table that way for which `suits` holds, or any if that is NULL. It goes round, and is
 * the same one if there is no other. */
const Table *next_table(const Catalog *catalog, const Table *from, int direction,
                        bool (*suits)(const Catalog *catalog, const Table *from,
                                      const Table *table));

typedef struct DisplayName {
    char text[TABLE_NAME_SIZE];
} DisplayName;

/* That the seat's player has won, with their name cut short if it is long. */
void describe_winner(const Roster *roster, uint32_t seat, char *out, size_t size);

/* A mode's or a table's name, with a capital. */
DisplayName display_name(const char *name);
