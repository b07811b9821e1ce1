/* The screen for muting anyone who has chatted in the room. */
#include "client/app/screens/layout.h"

static void lay_out(App *app, void *state)
{
    uint32_t *first = state;
    Ui *ui = &app->ui;
    ChatLog *log = &app->game->chat;
    lay_out_page(ui, "Mute someone");
    Box row = wide_column(ui);
    lay_out_note(
        ui, &row, theme_text_dim,
        log->sender_count > 0
            ? "You see nothing that they say, until you leave this room. They are not told."
            : "Nobody else has said anything yet.");
    uint32_t end = ui_list(ui, (List){row, log->sender_count, rows_that_fit(ui, row, 0), 1}, first);
    for (uint32_t i = *first; i < end; i++) {
        char label[NAME_SIZE + 8];
        text_format(label, sizeof label, "Mute %s", log->senders[i].name);
        ui_switch(ui, ui_next_row(&row), label, &log->senders[i].is_muted);
    }
}

const Screen mute_screen = {"mute", sizeof(uint32_t), lay_out};
