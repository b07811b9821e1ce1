/* The screen for saying something: a line that is typed, or one of a few that are ready. */
#include "base/duration.h"
#include "client/app/draw/chat_pane.h"
#include "client/app/screens/layout.h"

typedef struct ChatScreen {
    char line[CHAT_SIZE];
} ChatScreen;

/* Returns the line that was chosen, or NULL. */
static const char *lay_out_quick_chat(Ui *ui, Box row)
{
    static const char *const lines[2][4] = {{"Hi!", "Good luck", "Nice one!", "Oops"},
                                            {"Good game", "One more?", "Back soon", "Bye!"}};
    const char *chosen = NULL;
    for (int line = 0; line < 2; line++) {
        Box box = ui_next_row(&row);
        for (int i = 0; i < 4; i++) {
            chosen =
                ui_button(ui, part_of_row(box, i, 4), lines[line][i]) ? lines[line][i] : chosen;
        }
    }
    return chosen;
}

/* The chat has nothing to offer where it is turned off. */
static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)state;
    (void)elapsed_us;
    if (game_status(app->game)->policy.is_chat_off) {
        toast_show_info(&app->toast, "Chat is turned off on this server.");
        screen_close(app);
    }
}

static void lay_out(App *app, void *state)
{
    ChatScreen *chat = state;
    Ui *ui = &app->ui;
    Box foot = chat_pane_foot(ui->canvas);
    Box box = {foot.x, foot.y + 110, foot.w, 46};
    Box below = {box.x, box.y + box.h + 10, box.w, box.h};
    bool is_tall = ui->canvas->shape == LAYOUT_TALL;
    if (ui->device == DEVICE_PAD || ui->device == DEVICE_TOUCH) {
        ui_prefer_next(ui);
    }
    const char *line = lay_out_quick_chat(ui, (Box){foot.x, foot.y + 6, foot.w, 42});
    int64_t kept_s = (int64_t)game_status(app->game)->policy.chat_kept_seconds;
    char hint[64];
    text_format(hint, sizeof hint, "the server keeps it for %s", duration_text(kept_s).text);
    TextField field = {"Say", chat->line, sizeof chat->line, MAX_CHAT_CHARACTERS,
                       kept_s > 0 ? hint : NULL};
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
    line = sends ? chat->line : line;
    Client *client = game_client(app->game);
    if (line != NULL && (line[strspn(line, " ")] == '\0' || client_say(client, line, &ui->error))) {
        screen_close(app);
    }
}

const Screen chat_screen = {"chat", sizeof(ChatScreen), lay_out, .update = update};
