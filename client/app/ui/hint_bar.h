/* The row of hints that say what keys do on a screen. Each can be clicked, but takes no focus. For
 * a finger, and on a compact layout, they are buttons; on a compact layout the row is at the top.
 */
#pragma once

#include "client/app/ui/ui.h"

typedef struct KeyHint {
    const char *key, *button; /* for a keyboard and for a gamepad; NULL where there is none */
    const char *label;
    const char *as_button; /* its label as a button: NULL for the same, or empty for no button */
} KeyHint;

/* The middle of the row, in layout units. */
float ui_hint_y(const Ui *ui);

/* The x of the first hint, on a screen whose content starts at `content_x` on a wide layout. */
float ui_first_hint_x(const Ui *ui, float content_x);

/* Lays out a hint at `*x`, and advances `*x`. Returns whether it was clicked. */
bool ui_key_hint(Ui *ui, float *x, KeyHint hint);

/* The hint for Esc, which closes the screen. */
void ui_back_hint(Ui *ui, float *x, const char *label);

/* Lays out a heading: at `x`, or on a compact layout after the hints. */
void ui_heading(Ui *ui, float x, float next_hint_x, const char *heading);

/* Lays out a heading and the Back hint. Returns the x of the next hint. */
float ui_page(Ui *ui, float x, const char *heading);
