/* The screen for typing a line of chat. */
#include "client/app/draw/chat_pane.h"
#include "client/app/screens/layout.h"

typedef struct ChatScreen {
    char line[CHAT_SIZE];
} ChatScreen;

static void lay_out(App *app, void *state)
{
    ChatScreen *chat = state;
    Ui *ui = &app->ui;
    Box box = {chat_pane_foot.x, chat_pane_foot.y + 6, chat_pane_foot.w, 46};
    TextField field = {"Say", chat->line, sizeof chat->line, MAX_CHAT_CHARACTERS};
    bool sends = ui_text_field(ui, box, &field);
    sends |= ui_button(ui, (Box){box.x + box.w + 8, box.y, 90, box.h}, "Send");
    if (ui_button(ui, (Box){box.x - 158, box.y, 150, box.h}, "Mute someone")) {
        screen_open(app, SCREEN_MUTE);
    }
    float x = 44;
    ui_back_hint(ui, &x, "Back");
    bool is_blank = chat->line[strspn(chat->line, " ")] == '\0';
    Client *client = app->game->players[0].session.connection->client;
    if (sends && (is_blank || client_say(client, chat->line, &ui->error))) {
        screen_close(app);
    }
}

const Screen chat_screen = {"chat", sizeof(ChatScreen), lay_out};
