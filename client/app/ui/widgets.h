/* The widgets. Each works with the keyboard, the mouse, a gamepad and a finger. */
#pragma once

#include "client/app/ui/ui.h"

/* The height of most widgets, the distance from one row to the next, and the padding inside a
 * row. */
enum { ROW_HEIGHT = 50, ROW_PITCH = 60, ROW_PADDING = 18 };

/* Returns `*row`, and then moves `*row` down to the next row. */
Box ui_next_row(Box *row);

/* Draws a widget's background, highlighted if it has the focus. */
void ui_draw_frame(Ui *ui, Box box, bool has_focus);

/* These return whether the widget was pressed. ui_pressable draws only the frame, for the caller to
 * fill. ui_entry is a list item, with `detail` as its second line and `aside` at its right. */
bool ui_pressable(Ui *ui, Box box, const char *label);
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

/* A glowing line, to go under a heading. */
void ui_rule(Ui *ui, float x, float y, float length);
