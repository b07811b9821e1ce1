/* The widget for a line of text. A gamepad edits it on the screen's keyboard. */
#pragma once

#include "client/app/ui/ui.h"

/* Returns whether Enter was pressed in it. */
bool ui_text_field(Ui *ui, Box box, const TextField *field);

/* These edit the text before the caret, and move that. What does not fit is refused whole. */
bool text_field_insert(const TextField *field, size_t *caret, const char *text, Error *error);
void text_field_erase(const TextField *field, size_t *caret);

/* Draws the text in the box, with a caret unless that is NULL. */
void text_field_draw(Ui *ui, Box box, const TextField *field, const size_t *caret);

/* The clipboard's text on one line, cleaned. */
void clipboard_read(char *out, size_t size);
