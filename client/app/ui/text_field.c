#include "client/app/ui/text_field.h"

#include "client/app/ui/widgets.h"

#include <math.h>

enum { MAX_TEXT_SIZE = 1024 };

static size_t characters_in(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t at = 0; at < length; at = text_next_character(text, at)) {
        count++;
    }
    return count;
}

bool text_field_insert(const TextField *field, size_t *caret, const char *text, Error *error)
{
    size_t length = strlen(field->text);
    size_t added = strlen(text);
    if (length + added >= field->size ||
        characters_in(field->text, length) + characters_in(text, added) > field->max_characters) {
        return fail(error, "%s: the limit is %zu characters", field->label, field->max_characters);
    }
    memmove(field->text + *caret + added, field->text + *caret, length - *caret + 1);
    memcpy(field->text + *caret, text, added); /* NOLINT(bugprone-not-null-terminated-result) */
    *caret += added;
    return true;
}

void text_field_erase(const TextField *field, size_t *caret)
{
    size_t start = text_previous_character(field->text, *caret);
    memmove(field->text + start, field->text + *caret, strlen(field->text + *caret) + 1);
    *caret = start;
}

void clipboard_read(char *out, size_t size)
{
    char *text = SDL_GetClipboardText();
    for (char *c = text; c != NULL && (c = strpbrk(c, "\t\r\n")) != NULL;) {
        *c = ' ';
    }
    text_clean(out, size, text != NULL ? text : "", size);
    SDL_free(text);
}

static void edit(Ui *ui, const TextField *field)
{
    const UserEvent event = ui->event;
    char *text = field->text;
    size_t *caret = &ui->caret;
    /* On a gamepad, and at either end of the text, left and right move the focus and not the
     * caret. */
    bool moves_caret = event.device == DEVICE_KEYBOARD;
    if (ui_take(ui, UI_COMPOSE)) {
        text_copy(ui->composition, sizeof ui->composition, event.text);
    } else if (ui->composition[0] != '\0' && event.device == DEVICE_KEYBOARD &&
               event.command != UI_TYPE) {
        ui->event = (UserEvent){0}; /* the key is the input method's */
    } else if (ui_take(ui, UI_TYPE)) {
        ui->composition[0] = '\0';
        text_field_insert(field, caret, event.text, &ui->error);
    } else if (ui_take(ui, UI_PASTE)) {
        char pasted[MAX_TEXT_SIZE];
        clipboard_read(pasted, sizeof pasted);
        text_field_insert(field, caret, pasted, &ui->error);
    } else if (ui_take(ui, UI_ERASE)) {
        text_field_erase(field, caret);
    } else if (text[*caret] != '\0' && ui_take(ui, UI_DELETE)) {
        *caret = text_next_character(text, *caret);
        text_field_erase(field, caret);
    } else if (ui_take(ui, UI_CLEAR)) {
        text[0] = '\0';
        *caret = 0;
    } else if (moves_caret && *caret > 0 && ui_take(ui, UI_LEFT)) {
        *caret = text_previous_character(text, *caret);
    } else if (moves_caret && text[*caret] != '\0' && ui_take(ui, UI_RIGHT)) {
        *caret = text_next_character(text, *caret);
    } else if (ui_take(ui, UI_HOME) || ui_take(ui, UI_END)) {
        *caret = event.command == UI_HOME ? 0 : strlen(text);
    }
}

/* Writes the first `length` bytes of the text as they are displayed: as dots if the field is
 * secret. */
static void show(const TextField *field, size_t length, char out[MAX_TEXT_SIZE])
{
    text_format(out, MAX_TEXT_SIZE, "%.*s", field->is_secret ? 0 : (int)length, field->text);
    for (size_t i = field->is_secret ? characters_in(field->text, length) : 0; i > 0; i--) {
        text_append(out, MAX_TEXT_SIZE, "•");
    }
}

/* The field's text with the composition at the caret, which moves on to the composition's end. */
static TextField with_composition(const Ui *ui, const TextField *field, size_t *caret,
                                  char buffer[MAX_TEXT_SIZE])
{
    TextField composed = *field;
    composed.text = buffer;
    text_format(buffer, MAX_TEXT_SIZE, "%.*s%s%s", (int)*caret, field->text, ui->composition,
                field->text + *caret);
    *caret += strlen(ui->composition);
    return composed;
}

/* Underlines the composition, and tells the input method where to put its candidates. */
static void mark_composition(Ui *ui, Box underline)
{
    Box box = canvas_box(ui->canvas, underline);
    float scale = 1 / ui->canvas->pixel_scale;
    canvas_rect(ui->canvas, box, theme_text);
    SDL_SetTextInputRect(&(SDL_Rect){(int)(box.x * scale), (int)(box.y * scale), 1, 1});
}

void text_field_draw(Ui *ui, Box box, const TextField *field, const size_t *caret)
{
    if (!ui->is_drawing) {
        return;
    }
    Canvas *canvas = ui->canvas;
    float middle = box_center(box).y;
    float left =
        box.x + ROW_PADDING + 16 +
        ui_text(ui, box.x + ROW_PADDING, middle, (TextStyle){18, theme_text_dim}, field->label);
    float max_width = box.x + box.w - ROW_PADDING - left;
    char text[MAX_TEXT_SIZE];
    TextStyle style = {19, theme_text, .width = caret == NULL ? max_width : 0};
    show(field, caret != NULL ? *caret : 0, text);
    float caret_x = measure_text_width(ui->text_renderer, style, text);
    float scroll = fmaxf(caret_x - max_width, 0);
    show(field, caret != NULL ? *caret - SDL_min(*caret, strlen(ui->composition)) : 0, text);
    float composed_x = measure_text_width(ui->text_renderer, style, text);

    Box clip = canvas_box(canvas, (Box){left - 2, box.y, max_width + 4, box.h});
    canvas_flush(canvas);
    SDL_RenderSetClipRect(canvas->renderer,
                          &(SDL_Rect){(int)clip.x, (int)clip.y, (int)clip.w, (int)clip.h});
    show(field, strlen(field->text), text);
    if (text[0] == '\0' && field->example != NULL) {
        ui_text(ui, left + 3, middle, (TextStyle){19, color_faded(theme_text_dim, 0.55f)},
                field->example);
    }
    ui_text(ui, left - scroll, middle, style, text);
    if (caret != NULL) {
        mark_composition(ui,
                         (Box){left - scroll + composed_x, middle + 12, caret_x - composed_x, 2});
        canvas_rect(canvas, canvas_box(canvas, (Box){left - scroll + caret_x, middle - 12, 2, 24}),
                    theme_accent);
    }
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

bool ui_text_field(Ui *ui, Box box, const TextField *field)
{
    char name[WIDGET_LABEL_SIZE];
    text_format(name, sizeof name, "%s: %s", field->label, field->is_secret ? "" : field->text);
    bool has_focus = ui_add(ui, box, name, true);
    if (has_focus &&
        (ui->edited_text != field->text || !ui->was_typing || ui->caret > strlen(field->text))) {
        ui->edited_text = field->text;
        ui->caret = strlen(field->text);
        ui->composition[0] = '\0';
    }
    ui_draw_frame(ui, box, has_focus);
    if (!has_focus) {
        text_field_draw(ui, box, field, NULL);
        return false;
    }
    char buffer[MAX_TEXT_SIZE];
    size_t caret = ui->caret;
    const TextField composed = with_composition(ui, field, &caret, buffer);
    text_field_draw(ui, box, &composed, &caret);
    ui->is_typing = true;
    edit(ui, field);
    UserEvent event = ui->event;
    bool is_accepted = ui_take(ui, UI_ACCEPT);
    if ((is_accepted && event.device == DEVICE_PAD) ||
        (event.device == DEVICE_TOUCH && ui_take_click(ui, box))) {
        ui->keyboard_field = *field;
    }
    return is_accepted && event.device != DEVICE_PAD && event.symbol != SDLK_SPACE;
}
