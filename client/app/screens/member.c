/* The screen for acting on someone else in the room: as its host, as a moderator, or by a vote. */
#include "client/app/screens/layout.h"

enum { HOUR_SECONDS = 3600, DAY_SECONDS = 24 * HOUR_SECONDS };

typedef struct MemberScreen {
    bool confirms_ban; /* "for good" has been pressed once */
} MemberScreen;

/* NULL once they have gone, or there is nothing left to do to them. */
static const RoomMember *chosen_member(const App *app)
{
    const ClientStatus *status = game_status(app->game);
    const RoomMember *member = roster_find(&status->roster, app->chosen_member);
    return member != NULL && status_may_act_on(status, member) ? member : NULL;
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)state;
    (void)elapsed_us;
    if (chosen_member(app) == NULL) {
        screen_close(app);
    }
}

/* A button that sets `*chosen` to its command. */
static void offer(Ui *ui, Box box, const char *label, const ToServer *command, ToServer *chosen)
{
    if (ui_button(ui, box, label)) {
        *chosen = *command;
    }
}

static void lay_out_for_host(Ui *ui, Box *row, uint32_t id, ToServer *chosen)
{
    offer(ui, ui_next_row(row), "Make them the host", COMMAND(hand_over, id), chosen);
    lay_out_note(ui, row, theme_text_dim, "They then choose the game, and you no longer can.");
    offer(ui, ui_next_row(row), "Remove them from the room", COMMAND(remove, id), chosen);
    lay_out_note(ui, row, theme_text_dim,
                 "They cannot come back to this room. Lock it too, to keep them from coming as "
                 "someone new.");
}

static void lay_out_vote(Ui *ui, Box *row, const Roster *roster, uint32_t id, ToServer *chosen)
{
    bool has_voted = roster->own.voted_out == id;
    offer(ui, ui_next_row(row), has_voted ? "Take back your vote" : "Vote to remove them",
          COMMAND(vote_out, has_voted ? 0 : id), chosen);
    lay_out_note(ui, row, theme_text_dim,
                 "It takes more than half of the others, and at least two, within a minute. The "
                 "room sees who votes. Someone who is playing finishes the match first.");
}

static void lay_out_for_moderator(Ui *ui, Box *row, const RoomMember *member, MemberScreen *screen,
                                  ToServer *chosen)
{
    uint32_t id = member->id;
    lay_out_note(ui, row, theme_accent, "As a moderator");
    Box pair = ui_next_row(row);
    offer(ui, part_of_row(pair, 0, 2), member->is_muted ? "Unmute" : "Mute for an hour",
          COMMAND(sanction, {id, member->is_muted ? SANCTION_UNMUTE : SANCTION_MUTE, HOUR_SECONDS}),
          chosen);
    offer(ui, part_of_row(pair, 1, 2), "Kick", COMMAND(sanction, {id, SANCTION_KICK}), chosen);
    pair = ui_next_row(row);
    offer(ui, part_of_row(pair, 0, 2), "Ban for a day",
          COMMAND(sanction, {id, SANCTION_BAN, DAY_SECONDS}), chosen);
    if (screen->confirms_ban) {
        offer(ui, part_of_row(pair, 1, 2), "Yes, for good", COMMAND(sanction, {id, SANCTION_BAN}),
              chosen);
    } else {
        screen->confirms_ban = ui_button(ui, part_of_row(pair, 1, 2), "Ban for good");
    }
    lay_out_note(ui, row, theme_text_dim,
                 "A kick keeps them out of this room. A mute or a ban holds on the whole server, "
                 "and only its operator can lift a ban.");
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const RoomMember *member = chosen_member(app);
    lay_out_page(ui, member != NULL ? member->name : "");
    if (member == NULL) {
        return;
    }
    bool moderates = status->roster.own.is_moderator && !member->is_moderator;
    Box row = moderates ? first_column(ui) : wide_column(ui);
    ToServer chosen = {0};
    if (moderates) {
        lay_out_for_moderator(ui, &row, member, state, &chosen);
        row.y += 20;
        next_column(ui, &row);
    }
    if (status_is_host(status)) {
        lay_out_for_host(ui, &row, member->id, &chosen);
    } else if (!status->room.is_private && !moderates) {
        lay_out_vote(ui, &row, &status->roster, member->id, &chosen);
    }
    if (chosen.which_kind != 0 && game_command(app->game, &chosen)) {
        screen_close(app);
    }
}

const Screen member_screen = {"member", sizeof(MemberScreen), lay_out, .update = update,
                              .covers_game = true};
