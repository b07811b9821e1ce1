/* The core of the immediate-mode UI: the focus, the current event, and plain text.
 *
 * A screen has one layout pass for each event, and one to be drawn. A widget acts on the event as
 * it is laid out, so a screen keeps no widgets and has no callbacks. Positions are in layout
 * units. */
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
    const char *example; /* placeholder text, shown while the field is empty */
    bool is_secret;
} TextField;

typedef struct Ui {
    Canvas *canvas;
    TextRenderer *text_renderer;
    Device device; /* the device that was used last */
    const char *edited_text;
    size_t caret;
    char composition[SDL_TEXTINPUTEVENT_TEXT_SIZE]; /* see UI_COMPOSE; it is shown at the caret */
    bool was_typing;                       /* a text field had the focus in the last pass */
    uint64_t touched_widgets[MAX_FINGERS]; /* a hash of those that each finger came down on */

    /* The state of the current layout pass: */
    bool is_drawing;
    UserEvent event; /* zeroed once a widget has taken it */
    uint32_t *focus;
    Widget widgets[MAX_WIDGETS];
    uint32_t widget_count;

    /* What the pass asks of the program: */
    bool is_typing;
    Sound sound;              /* a sound to play, or SOUND_COUNT */
    Error error;              /* an error to show, or empty */
    TextField keyboard_field; /* a field to edit with a keyboard on the screen, or zeroed */
} Ui;

/* Starts a layout pass, which draws if `event` is NULL. `focus` belongs to the screen, and is
 * NO_FOCUS when the screen opens. */
void ui_begin(Ui *ui, uint32_t *focus, const UserEvent *event);

/* Moves the focus, if the event asks for that and no widget took it. */
void ui_end(Ui *ui);

/* Each of these consumes the current event if it matches, and returns whether it did. */
bool ui_take(Ui *ui, UiCommand command);
bool ui_take_key(Ui *ui, SDL_Keycode symbol);
bool ui_take_pad(Ui *ui, int input);
bool ui_take_click(Ui *ui, Box box);

/* Replaces the current event with UI_BACK, as if Esc had been pressed. */
void ui_go_back(Ui *ui);

/* Gives the next widget the focus, if the screen has only just opened. */
void ui_prefer_next(Ui *ui);

/* Registers a widget in this pass, and returns whether it has the focus. Each widget calls this. */
bool ui_add(Ui *ui, Box box, const char *label, bool takes_focus);

/* Darkens what is behind the screen. */
void ui_dim_background(Ui *ui, float opacity);

void ui_panel(Ui *ui, Box box);

/* `y` is the middle of the first line. ui_text returns the width, and ui_paragraph the height. */
float ui_text(Ui *ui, float x, float y, TextStyle style, const char *text);
float ui_paragraph(Ui *ui, float x, float y, TextStyle style, const char *text);

/* Turns an error's lower-case phrase into a sentence, with a capital and a full stop. */
Error ui_sentence(const char *phrase);
