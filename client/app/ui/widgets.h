/* The widgets. Each works with the keyboard, the mouse and a gamepad. */
#pragma once

#include "client/app/ui/ui.h"

/* The height of most widgets, and from one to the next. */
enum { ROW_HEIGHT = 50, ROW_PITCH = 60, ROW_PADDING = 18 };

/* The box, which then moves down by one and a gap. */
Box ui_next_row(Box *row);

/* For widgets: what each stands on. */
void ui_draw_frame(Ui *ui, Box box, bool has_focus);

/* These return whether it was pressed. An entry of a list has a second line, and a word at its
 * right. */
bool ui_button(Ui *ui, Box box, const char *label);
bool ui_entry(Ui *ui, Box box, const char *label, const char *detail, const char *aside);

/* Returns -1, 0 or 1: which way its value should go. */
int ui_choice(Ui *ui, Box box, const char *label, const char *value, bool is_enabled);

void ui_switch(Ui *ui, Box box, const char *label, bool *is_on);

/* Returns whether it changed. */
bool ui_slider(Ui *ui, Box box, const char *label, int *percent);

typedef struct List {
    Box first_row;
    uint32_t count, visible;
    uint32_t widgets_a_row;
} List;

/* Scrolls a list, whose rows must be laid out next, from `*first` up to what it returns. */
uint32_t ui_list(Ui *ui, List list, uint32_t *first);

/* What a key does on this screen. It can be clicked, but takes no focus. */
typedef struct KeyHint {
    const char *key, *button; /* for a keyboard and for a gamepad; NULL where there is none */
    const char *label;
} KeyHint;

/* At the foot of the page, from `*x`, which it moves on. Returns whether it was clicked. */
bool ui_key_hint(Ui *ui, float *x, KeyHint hint);

/* The hint for Esc, which closes the screen. */
void ui_back_hint(Ui *ui, float *x, const char *label);

/* A glowing line, to go under a heading. */
void ui_rule(Ui *ui, float x, float y, float length);

/* A heading, and the hint that leads back. Returns where the next hint goes. */
float ui_page(Ui *ui, float x, const char *heading);
