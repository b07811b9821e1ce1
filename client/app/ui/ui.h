/* The base of the widgets: the focus, the event in hand, and plain text.
 *
 * A screen lays itself out once for each event, and once to be drawn. A widget acts on the event as
 * it is laid out, so a screen keeps no widgets and has no callbacks. Places are on the canvas's
 * page.
 */
#pragma once

#include "client/app/draw/text.h"
#include "client/app/draw/theme.h"
#include "client/app/input/user_event.h"
#include "client/app/sound/synth.h"

enum { MAX_WIDGETS = 64, WIDGET_LABEL_SIZE = 128, NO_FOCUS = MAX_WIDGETS };

typedef struct Widget {
    Box box; /* in pixels */
    bool takes_focus;
    char label[WIDGET_LABEL_SIZE];
} Widget;

/* A line of text that can be edited. The pointers are borrowed. */
typedef struct TextField {
    const char *label;
    char *text;
    size_t size, max_characters;
    const char *example; /* shown while it is empty */
    bool is_secret;
} TextField;

typedef struct Ui {
    Canvas *canvas;
    TextRenderer *text_renderer;
    Device device; /* the last that was used */
    const char *edited_text;
    size_t caret;
    bool was_typing; /* a text field had the focus in the last pass */

    /* Of one pass: */
    bool is_drawing;
    UserEvent event; /* zeros once it has been taken */
    uint32_t *focus;
    Widget widgets[MAX_WIDGETS];
    uint32_t widget_count;

    /* What the pass asks of the program: */
    bool is_typing;
    Sound sound;              /* or SOUND_COUNT */
    Error error;              /* or empty */
    TextField keyboard_field; /* on the screen's keyboard, unless it is zeros */
} Ui;

/* With no event, the pass draws. `focus` is the screen's, and NO_FOCUS at first. */
void ui_begin(Ui *ui, uint32_t *focus, const UserEvent *event);

/* Moves the focus, if the event asks for that and no widget took it. */
void ui_end(Ui *ui);

/* These take the event if it is that, and return whether it was. */
bool ui_take(Ui *ui, UiCommand command);
bool ui_take_key(Ui *ui, SDL_Keycode symbol);
bool ui_take_pad(Ui *ui, int input);
bool ui_take_click(Ui *ui, Box box);

/* As if Esc had been pressed. */
void ui_go_back(Ui *ui);

/* Gives the next widget the focus, if the screen has only just opened. */
void ui_prefer_next(Ui *ui);

/* For widgets: counts one in, and returns whether it has the focus. */
bool ui_add(Ui *ui, Box box, const char *label, bool takes_focus);

/* Darkens what is behind the screen. */
void ui_dim_background(Ui *ui, float opacity);

void ui_panel(Ui *ui, Box box);

/* `y` is level with the middle of the first line. These return its width, and the height of all. */
float ui_text(Ui *ui, float x, float y, TextStyle style, const char *text);
float ui_paragraph(Ui *ui, float x, float y, TextStyle style, const char *text);

/* An error is a phrase, made for a terminal. */
Error ui_sentence(const char *phrase);
