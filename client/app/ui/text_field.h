/* The widget that edits a line of text. A gamepad edits it with the on-screen keyboard, and a
 * finger with that or the phone's own. */
#pragma once

#include "client/app/ui/ui.h"

/* Returns whether Enter was pressed in the field. */
bool ui_text_field(Ui *ui, Box box, const TextField *field);

/* These edit the text just before the caret, and move the caret. If inserted text does not fit,
 * none of it is inserted. */
bool text_field_insert(const TextField *field, size_t *caret, const char *text, Error *error);
void text_field_erase(const TextField *field, size_t *caret);

/* Draws the field's text in the box, with a caret unless `caret` is NULL. */
void text_field_draw(Ui *ui, Box box, const TextField *field, const size_t *caret);

/* Copies the clipboard's text to `out` as one line, cleaned by text_clean. */
void clipboard_read(char *out, size_t size);
