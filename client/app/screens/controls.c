/* The screen for rebinding the keys and the gamepad's buttons. */
#include "client/app/screens/layout.h"

typedef struct ControlsScreen {
    bool is_listening;
    Control control;
    BindingSlot slot;
} ControlsScreen;

static const Box first_cell = {300, 142, 125, 42};
static const float cell_pitch = 135;

/* Waits for the key or button to bind. It consumes every event, so that no widget reacts
 * meanwhile. */
static void listen(App *app, ControlsScreen *rebinding)
{
    Ui *ui = &app->ui;
    const UserEvent event = ui->event;
    ui->event = (UserEvent){0};
    if (event.change != CHANGE_PRESS) {
        return;
    }
    bool is_for_slot = event.device == (rebinding->slot == SLOT_PAD ? DEVICE_PAD : DEVICE_KEYBOARD);
    bool clears = event.command == UI_DELETE || event.command == UI_ERASE;
    if (clears || (is_for_slot && binding_is_allowed(rebinding->slot, event.code))) {
        bindings_assign(&app->settings.bindings, rebinding->control, rebinding->slot,
                        clears ? UNBOUND : event.code);
        ui->sound = SOUND_ACCEPT;
    } else if (is_for_slot && event.device == DEVICE_KEYBOARD && event.command != UI_BACK) {
        fail(&ui->error, "the game itself uses the function keys");
    }
    rebinding->is_listening = false;
}

static void lay_out_control(App *app, ControlsScreen *rebinding, Control control, Box cell)
{
    Ui *ui = &app->ui;
    ui_text(ui, wide_column.x, box_center(cell).y, (TextStyle){18, theme_text_dim},
            control_label(control));
    for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++, cell.x += cell_pitch) {
        bool is_asked =
            rebinding->is_listening && rebinding->control == control && rebinding->slot == slot;
        InputName name = binding_label(slot, app->settings.bindings.codes[control][slot]);
        const char *label = name.text[0] != '\0' ? name.text : "–";
        if (ui_button(ui, cell, is_asked ? "Press one…" : label)) {
            *rebinding = (ControlsScreen){true, control, slot};
        }
    }
}

static void lay_out(App *app, void *state)
{
    static const char *const headings[SLOT_COUNT] = {"Player 1", "Player 2", "Spare", "Gamepad"};
    ControlsScreen *rebinding = state;
    Ui *ui = &app->ui;
    if (rebinding->is_listening) {
        listen(app, rebinding);
    }
    lay_out_page(ui, "Keys and buttons");
    for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++) {
        ui_text(ui, box_center(first_cell).x + cell_pitch * (float)slot, first_cell.y - 18,
                (TextStyle){15, theme_text_dim, ALIGN_CENTER}, headings[slot]);
    }
    Box cell = first_cell;
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        cell.y += control == PADDLE_CONTROLS ? 12 : 0;
        lay_out_control(app, rebinding, control, ui_next_row(&cell));
    }
    cell.y += 6;
    if (ui_button(ui, (Box){cell.x, cell.y, 3 * cell_pitch + cell.w, cell.h},
                  "Back to the defaults")) {
        app->settings.bindings = default_bindings;
    }
    ui_text(ui, wide_column.x, 644, (TextStyle){16, theme_text_dim, .width = wide_column.w},
            !rebinding->is_listening
                ? "Alone, you have all the keys. The mouse and the left stick always work."
            : rebinding->slot == SLOT_PAD
                ? "Press a button on the gamepad. Start or Esc cancels, and Delete clears."
                : "Press a key. Esc cancels, and Delete clears.");
}

const Screen controls_screen = {"controls", sizeof(ControlsScreen), lay_out};
