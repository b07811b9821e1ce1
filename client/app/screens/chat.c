/* The screen for typing a line of chat. */
#include "client/app/draw/chat_pane.h"
#include "client/app/screens/layout.h"

typedef struct ChatScreen {
    char line[CHAT_SIZE];
} ChatScreen;

static TextField field_of(ChatScreen *chat)
{
    return (TextField){"Say", chat->line, sizeof chat->line, MAX_CHAT_CHARACTERS};
}

static void open_chat(App *app, void *state)
{
    if (app->ui.device == DEVICE_TOUCH) {
        app->ui.keyboard_field = field_of(state);
    }
}

static void lay_out(App *app, void *state)
{
    ChatScreen *chat = state;
    Ui *ui = &app->ui;
    Box foot = chat_pane_foot(ui->canvas);
    Box box = {foot.x, foot.y + 6, foot.w, 46};
    Box below = {box.x, box.y + box.h + 10, box.w, box.h};
    bool is_tall = ui->canvas->shape == PAGE_TALL;
    TextField field = field_of(chat);
    ui_prefer_next(ui);
    bool sends = ui_text_field(ui, box, &field);
    sends |= ui_button(
        ui, is_tall ? part_of_row(below, 1, 2) : (Box){box.x + box.w + 8, box.y, 90, box.h},
        "Send");
    if (ui_button(ui, is_tall ? part_of_row(below, 0, 2) : (Box){box.x - 158, box.y, 150, box.h},
                  "Mute someone")) {
        screen_open(app, SCREEN_MUTE);
    }
    float x = ui_first_hint_x(ui, 44);
    ui_back_hint(ui, &x, "Back");
    bool is_blank = chat->line[strspn(chat->line, " ")] == '\0';
    Client *client = app->game->players[0].session.connection->client;
    if (sends && (is_blank || client_say(client, chat->line, &ui->error))) {
        screen_close(app);
    }
}

const Screen chat_screen = {"chat", sizeof(ChatScreen), lay_out, open_chat};
