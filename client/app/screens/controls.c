/* The screen for rebinding the keys and the gamepad's buttons. */
#include "client/app/screens/layout.h"

typedef struct ControlsScreen {
    bool is_listening;
    Control control;
    BindingSlot slot;
    uint32_t first; /* the first control that is shown */
} ControlsScreen;

/* Says what else had to move. */
static void rebind(App *app, Control control, BindingSlot slot, int code)
{
    Bindings *bindings = &app->settings.bindings;
    Control loser = bindings_find_clash(bindings, control, slot, code);
    InputName given_up = binding_label(slot, bindings->codes[control][slot]);
    SDL_Keycode chat_key = bindings_chat_key(bindings);
    bindings_assign(bindings, control, slot, code);
    char text[160];
    if (loser != CONTROL_COUNT) {
        text_format(text, sizeof text, "%s had %s, and now has %s instead.", control_label(loser),
                    binding_label(slot, code).text,
                    given_up.text[0] != '\0' ? given_up.text : "nothing");
        toast_show_info(&app->toast, text);
    } else if (bindings_chat_key(bindings) != chat_key) {
        text_format(text, sizeof text, "Chat has moved from %c to %c.", SDL_toupper(chat_key),
                    SDL_toupper(bindings_chat_key(bindings)));
        toast_show_info(&app->toast, text);
    }
}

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
        rebind(app, rebinding->control, rebinding->slot, clears ? UNBOUND : event.code);
        ui->sound = SOUND_ACCEPT;
    } else if (is_for_slot && event.device == DEVICE_KEYBOARD && event.command != UI_BACK) {
        fail(&ui->error, "the game itself uses the function keys");
    }
    rebinding->is_listening = false;
}

/* The part of a row that is right of its label. */
static Box cells_of(Box row)
{
    float label_width = SDL_min(170, row.w * 0.26f);
    return (Box){row.x + label_width, row.y, row.w - label_width, row.h};
}

static void lay_out_control(App *app, ControlsScreen *rebinding, Control control, Box row)
{
    Ui *ui = &app->ui;
    ui_text(ui, row.x, box_center(row).y,
            (TextStyle){18, theme_text_dim, .width = cells_of(row).x - row.x - 6},
            control_label(control));
    for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++) {
        bool is_asked =
            rebinding->is_listening && rebinding->control == control && rebinding->slot == slot;
        InputName name = binding_label(slot, app->settings.bindings.codes[control][slot]);
        const char *label = name.text[0] != '\0' ? name.text : "–";
        if (ui_button(ui, part_of_row(cells_of(row), slot, SLOT_COUNT),
                      is_asked ? "Press one…" : label)) {
            *rebinding = (ControlsScreen){true, control, slot, rebinding->first};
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
    Box row = wide_column(ui);
    for (BindingSlot slot = 0; slot < SLOT_COUNT; slot++) {
        ui_text(ui, box_center(part_of_row(cells_of(row), slot, SLOT_COUNT)).x, row.y,
                (TextStyle){15, theme_text_dim, ALIGN_CENTER}, headings[slot]);
    }
    row = (Box){row.x, row.y + 18, row.w, 42};
    uint32_t end = ui_list(ui, (List){row, CONTROL_COUNT, rows_that_fit(ui, row, 90), SLOT_COUNT},
                           &rebinding->first);
    for (Control control = rebinding->first; control < end; control++) {
        lay_out_control(app, rebinding, control, ui_next_row(&row));
    }
    row.y += 6;
    if (ui_button(ui, cells_of(ui_next_row(&row)), "Back to the defaults")) {
        app->settings.bindings = default_bindings;
    }
    lay_out_note(ui, &row, theme_text_dim,
                 !rebinding->is_listening
                     ? "Alone, you have all the keys. The mouse and the left stick always work."
                 : rebinding->slot == SLOT_PAD
                     ? "Press a button on the gamepad. Start or Esc cancels, and Delete clears."
                     : "Press a key. Esc cancels, and Delete clears.");
}

const Screen controls_screen = {"controls", sizeof(ControlsScreen), lay_out};
