#include "client/app/ui/ui.h"

#include "base/hash.h"

#include <assert.h>
#include <math.h>

/* A hash of the boxes of the latest pass's widgets that lie under a point. */
static uint64_t hash_widgets_at(const Ui *ui, PhysVec point)
{
    uint64_t hash = 0;
    for (const Widget *widget = ui->widgets; widget < ui->widgets + ui->widget_count; widget++) {
        if (box_contains(widget->box, point)) {
            hash = hash_bytes(&widget->box, sizeof widget->box, hash);
        }
    }
    return hash;
}

/* A tap counts only on the widget that the finger came down on, however long it stayed. So lifting
 * a finger that held a flipper presses no button that has appeared under it. */
static void cancel_stray_tap(Ui *ui)
{
    UserEvent *event = &ui->event;
    if (event->device == DEVICE_TOUCH && event->command == UI_CLICK &&
        hash_widgets_at(ui, event->at) != ui->touched_widgets[event->code]) {
        event->command = UI_NONE;
    }
}

void ui_begin(Ui *ui, uint32_t *focus, const UserEvent *event)
{
    ui->is_drawing = event == NULL;
    ui->event = event != NULL ? *event : (UserEvent){0};
    cancel_stray_tap(ui);
    ui->focus = focus;
    ui->widget_count = 0;
    ui->was_typing = ui->is_typing;
    ui->is_typing = false;
    ui->sound = SOUND_COUNT;
    ui->error.text[0] = '\0';
    ui->keyboard_field = (TextField){0};
    if (event != NULL && event->change != CHANGE_RELEASE) {
        ui->device = event->device;
    }
}

static bool take_if(Ui *ui, bool is_wanted)
{
    if (is_wanted) {
        ui->event = (UserEvent){0};
    }
    return is_wanted;
}

bool ui_take(Ui *ui, UiCommand command)
{
    return take_if(ui, ui->event.command == command);
}

bool ui_take_key(Ui *ui, SDL_Keycode symbol)
{
    return take_if(ui, ui->event.change == CHANGE_PRESS && ui->event.symbol == symbol);
}

bool ui_take_pad(Ui *ui, int input)
{
    const UserEvent *event = &ui->event;
    return take_if(ui, event->device == DEVICE_PAD && event->change == CHANGE_PRESS &&
                           event->code == input);
}

bool ui_take_click(Ui *ui, Box box)
{
    return box_contains(canvas_box(ui->canvas, box), ui->event.at) && ui_take(ui, UI_CLICK);
}

void ui_go_back(Ui *ui)
{
    ui->event = (UserEvent){.command = UI_BACK};
}

void ui_prefer_next(Ui *ui)
{
    *ui->focus = *ui->focus == NO_FOCUS ? ui->widget_count : *ui->focus;
}

static void move_focus(Ui *ui, uint32_t index)
{
    ui->sound = index != *ui->focus ? SOUND_MOVE : ui->sound;
    *ui->focus = index;
}

bool ui_add(Ui *ui, Box box, const char *label, bool takes_focus)
{
    assert(ui->widget_count < MAX_WIDGETS);
    uint32_t index = ui->widget_count++;
    Widget *widget = &ui->widgets[index];
    widget->box = canvas_box(ui->canvas, box);
    widget->takes_focus = takes_focus;
    text_copy(widget->label, sizeof widget->label, label);
    /* Moving the mouse does not take the focus from a text field; only a click does. */
    UiCommand command = ui->event.command;
    if (takes_focus && box_contains(widget->box, ui->event.at) &&
        (command == UI_CLICK || (command == UI_POINT && !ui->was_typing))) {
        move_focus(ui, index);
    }
    return takes_focus && *ui->focus == index;
}

/* The cost of moving the focus to `to` in this direction. Widgets that lie the opposite way cost
 * the most, and of those the farthest costs least, so that the focus wraps round. */
static float distance_towards(Box from, Box to, PhysVec direction)
{
    PhysVec offset = phys_sub(box_center(to), box_center(from));
    float along = phys_dot(offset, direction);
    float across = fabsf(phys_dot(offset, phys_perp(direction)));
    float gap = fmaxf(across - (direction.x != 0 ? from.h + to.h : from.w + to.w) / 2 + 2, 0);
    if (fabsf(along) < 2 || (direction.x != 0 && gap > 0)) {
        return INFINITY;
    }
    return (along > 0 ? along : 1e5f + along) + 0.5f * gap + 0.02f * across;
}

static void move_focus_towards(Ui *ui, PhysVec direction)
{
    uint32_t best = *ui->focus;
    float least = INFINITY;
    for (uint32_t i = 0; i < ui->widget_count; i++) {
        float distance =
            distance_towards(ui->widgets[*ui->focus].box, ui->widgets[i].box, direction);
        if (ui->widgets[i].takes_focus && distance < least) {
            least = distance;
            best = i;
        }
    }
    move_focus(ui, best);
}

/* The first widget that can take the focus, searching from `index` by `step`; or NO_FOCUS. */
static uint32_t first_from(const Ui *ui, uint32_t index, uint32_t step)
{
    for (uint32_t tried = 0; tried < ui->widget_count; tried++, index += step) {
        if (ui->widgets[index % ui->widget_count].takes_focus) {
            return index % ui->widget_count;
        }
    }
    return NO_FOCUS;
}

void ui_end(Ui *ui)
{
    static const PhysVec directions[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    if (ui->event.device == DEVICE_TOUCH && ui->event.change == CHANGE_PRESS) {
        ui->touched_widgets[ui->event.code] = hash_widgets_at(ui, ui->event.at);
    }
    uint32_t last = ui->widget_count - 1;
    *ui->focus = *ui->focus == NO_FOCUS ? first_from(ui, 0, 1)
                                        : first_from(ui, SDL_min(*ui->focus, last), last);
    UiCommand command = ui->event.command;
    if (*ui->focus == NO_FOCUS) {
        return;
    }
    if (command >= UI_UP && command <= UI_RIGHT) {
        move_focus_towards(ui, directions[command - UI_UP]);
    } else if (command == UI_NEXT || command == UI_PREVIOUS) {
        uint32_t step = command == UI_NEXT ? 1 : last;
        move_focus(ui, first_from(ui, *ui->focus + step, step));
    }
}

void ui_dim_background(Ui *ui, float opacity)
{
    if (ui->is_drawing) {
        canvas_rect(ui->canvas, (Box){0, 0, ui->canvas->size.x, ui->canvas->size.y},
                    color_faded(theme_background, opacity));
    }
}

void ui_panel(Ui *ui, Box box)
{
    if (ui->is_drawing) {
        Shape panel = shape_box(canvas_box(ui->canvas, box), 18 * ui->canvas->unit);
        canvas_fill(ui->canvas, panel, color_faded(theme_background, 0.94f));
        canvas_outline(ui->canvas, panel, ui->canvas->unit, color_faded(theme_line, 0.4f));
    }
}

float ui_text(Ui *ui, float x, float y, TextStyle style, const char *text)
{
    return ui->is_drawing
               ? draw_text(ui->text_renderer, canvas_point(ui->canvas, x, y), style, text)
               : measure_text_width(ui->text_renderer, style, text);
}

float ui_paragraph(Ui *ui, float x, float y, TextStyle style, const char *text)
{
    return ui->is_drawing
               ? draw_paragraph(ui->text_renderer, canvas_point(ui->canvas, x, y), style, text)
               : measure_paragraph_height(ui->text_renderer, style, text);
}

Error ui_sentence(const char *phrase)
{
    Error sentence;
    size_t length = strlen(phrase);
    fail(&sentence, "%s%s", phrase, length == 0 || strchr(".?!", phrase[length - 1]) ? "" : ".");
    if (phrase[0] >= 'a' && phrase[0] <= 'z') {
        sentence.text[0] = (char)SDL_toupper(phrase[0]);
    }
    return sentence;
}
