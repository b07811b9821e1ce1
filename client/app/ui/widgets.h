/* The widgets. Each works with the keyboard, the mouse and a gamepad. */
#pragma once

#include "client/app/ui/ui.h"

/* The height of most widgets, the distance from one row to the next, and the padding inside a
 * row. */
enum { ROW_HEIGHT = 50, ROW_PITCH = 60, ROW_PADDING = 18 };

/* Returns `*row`, and then moves `*row` down to the next row. */
Box ui_next_row(Box *row);

/* Draws a widget's background, highlighted if it has the focus. */
void ui_draw_frame(Ui *ui, Box box, bool has_focus);

/* These return whether the widget was pressed. ui_entry is a list item, with `detail` as its second
 * line and `aside` at its right. */
bool ui_button(Ui *ui, Box box, const char *label);
bool ui_entry(Ui *ui, Box box, const char *label, const char *detail, const char *aside);

/* A row that cycles through values. Returns -1 for the previous value, 1 for the next, or 0. */
int ui_choice(Ui *ui, Box box, const char *label, const char *value, bool is_enabled);

void ui_switch(Ui *ui, Box box, const char *label, bool *is_on);

/* Returns whether `*percent` changed. */
bool ui_slider(Ui *ui, Box box, const char *label, int *percent);

typedef struct List {
    Box first_row;
    uint32_t count, visible;
    uint32_t widgets_a_row;
} List;

/* Scrolls a list by changing `*first`. The caller must next lay out the rows from `*first` up to,
 * but not including, the returned index. */
uint32_t ui_list(Ui *ui, List list, uint32_t *first);

/* A label that says what a key does on this screen. It can be clicked, but takes no focus. */
typedef struct KeyHint {
    const char *key, *button; /* for a keyboard and for a gamepad; NULL where there is none */
    const char *label;
} KeyHint;

/* Lays out a hint at the bottom of the page, at `*x`, and advances `*x`. Returns whether it was
 * clicked. */
bool ui_key_hint(Ui *ui, float *x, KeyHint hint);

/* The hint for Esc, which closes the screen. */
void ui_back_hint(Ui *ui, float *x, const char *label);

/* A glowing line, to go under a heading. */
void ui_rule(Ui *ui, float x, float y, float length);

/* Lays out a heading and the Back hint. Returns the x of the next hint. */
float ui_page(Ui *ui, float x, const char *heading);
