/* The screen on which a room's host removes someone, or hands the room on to them. */
#include "client/app/screens/layout.h"

static const RoomMember *chosen_member(const App *app)
{
    const ClientStatus *status = game_status(app->game);
    return status_is_host(status) ? roster_find(&status->roster, app->chosen_member) : NULL;
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)state;
    (void)elapsed_us;
    if (chosen_member(app) == NULL) {
        screen_close(app);
    }
}

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    const RoomMember *member = chosen_member(app);
    lay_out_page(ui, member != NULL ? member->name : "");
    Box row = wide_column(ui);
    const ToServer *hand_over = ORDER(hand_over, app->chosen_member);
    const ToServer *remove = ORDER(remove, app->chosen_member);
    const ToServer *order = NULL;
    order = ui_button(ui, ui_next_row(&row), "Make them the host") ? hand_over : order;
    lay_out_note(ui, &row, theme_text_dim, "They then choose the game, and you no longer can.");
    order = ui_button(ui, ui_next_row(&row), "Remove them from the room") ? remove : order;
    lay_out_note(ui, &row, theme_text_dim,
                 "They cannot come back to this room. Lock it too, to keep them from coming as "
                 "someone new.");
    if (order != NULL && game_order(app->game, order)) {
        screen_close(app);
    }
}

const Screen member_screen = {"member", 0, lay_out, .update = update, .covers_game = true};
