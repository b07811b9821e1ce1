/* The screen that tells a match's result and its story, and offers a rematch. In a private room it
 * stays until the player is done with it. */
#include "client/app/draw/seat_icon.h"
#include "client/app/screens/layout.h"
#include "client/app/screens/match.h"
#include "client/app/screens/match_footer.h"
#include "client/app/screens/result_story.h"
#include "client/app/state/actions.h"

/* The result appears after this delay, so that the last goal is seen and a late key press chooses
 * nothing. */
#define GRACE_US (900 * MS_US)

enum { SCORE_HEIGHT = 34, STORY_HEIGHT = 23, HEADLINE_HEIGHT = 96, CHOICES_HEIGHT = 158 };

typedef struct ResultScreen {
    int64_t age_us;
    uint32_t high_score; /* of the table, as it was during the match */
    bool wants_rematch;  /* offline, where the server stands still until then */
} ResultScreen;

static void open_result(App *app, void *state)
{
    ((ResultScreen *)state)->high_score = app->backdrop.frame.view.scoreboard.high_score;
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    ResultScreen *screen = state;
    Game *game = app->game;
    screen->age_us += elapsed_us;
    game->is_paused = !screen->wants_rematch && !game->def.autoplay &&
                      app->backdrop.frame.view.scoreboard.phase_ticks >= MIN_RESULT_TICKS &&
                      app->backdrop.frame.view.scoreboard.phase == PHASE_RESULT;
    if (game_status(game)->result.seats_count == 0) {
        screen_close(app); /* it is in another room now */
    }
}

static void lay_out_score(App *app, Box row, uint32_t seat)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const MatchResult *result = &status->result;
    Phrase note = result_seat_note(result, seat, status->is_result_saved ? &status->saved : NULL);
    float middle = box_center(row).y;
    char text[WIDGET_LABEL_SIZE];
    text_format(text, sizeof text, "%s %u %s", result_seat_name(result, seat),
                result->seats[seat].score, note.text);
    ui_add(ui, row, text, false);
    if (ui->is_drawing) {
        seat_icon_draw(ui->canvas, seat, canvas_point(ui->canvas, row.x + 10, middle),
                       8 * ui->canvas->unit, theme_seat(seat));
    }
    text_format(text, sizeof text, "%u", result->seats[seat].score);
    float right = row.x + row.w - 2;
    right -=
        14 +
        SDL_max(ui_text(ui, right, middle, (TextStyle){22, theme_text, ALIGN_RIGHT}, text), 26);
    right -= 8 + ui_text(ui, right, middle + 1, (TextStyle){15, theme_text_dim, ALIGN_RIGHT, 160},
                         note.text);
    ui_text(ui, row.x + 30, middle, (TextStyle){20, theme_seat(seat), .width = right - row.x - 30},
            result_seat_name(result, seat));
}

/* The scores and the story, from the top of `column` down. Returns their height; with no `app`, it
 * only measures. */
static float lay_out_account(App *app, const MatchResult *result, Box column)
{
    uint32_t seats[MAX_SEATS];
    Phrase story[MAX_STORY_LINES];
    uint32_t count = result_ranking(result, seats);
    uint32_t lines = result_story(result, story);
    Box row = {column.x, column.y, column.w, SCORE_HEIGHT};
    for (uint32_t i = 0; app != NULL && i < count; i++, row.y += row.h) {
        lay_out_score(app, row, seats[i]);
    }
    row = (Box){row.x, row.y + 10, row.w, STORY_HEIGHT};
    for (uint32_t i = 0; app != NULL && i < lines; i++, row.y += row.h) {
        ui_add(&app->ui, row, story[i].text, false);
        ui_text(&app->ui, box_center(row).x, box_center(row).y,
                (TextStyle){16, theme_text_dim, ALIGN_CENTER, row.w}, story[i].text);
    }
    return (float)(SCORE_HEIGHT * count + STORY_HEIGHT * lines) + (lines > 0 ? 24 : 14);
}

static bool is_candidate(const ClientStatus *status, uint32_t index)
{
    return strcmp(status->tables[index].mode, status->result.mode) == 0;
}

static bool has_vote(const App *app)
{
    const ClientStatus *status = game_status(app->game);
    uint32_t candidates = 0;
    for (uint32_t i = 0; i < status->table_count; i++) {
        candidates += is_candidate(status, i);
    }
    return candidates > 1 && !status->room.is_private && !game_is_offline(app->game) &&
           status->roster.own.wants_seat;
}

static void lay_out_vote(App *app, Box box)
{
    const ClientStatus *status = game_status(app->game);
    const Roster *roster = &status->roster;
    bool has_voted = roster->own.vote >= 1 && roster->own.vote <= status->table_count;
    uint32_t index = has_voted ? roster->own.vote - 1 : status->table_count - 1;
    uint32_t votes = 0;
    for (pb_size_t i = 0; i < roster->members_count; i++) {
        votes += roster->members[i].vote == roster->own.vote;
    }
    char value[TABLE_NAME_SIZE + 16];
    text_format(value, sizeof value, "%s (%u)", display_name(status->tables[index].name).text,
                votes);
    int step = ui_choice(&app->ui, box, "Vote", has_voted ? value : "Next table", true);
    if (step != 0) {
        do {
            index = (index + status->table_count + (uint32_t)step) % status->table_count;
        } while (!is_candidate(status, index));
        ToServer command = {.which_kind = ToServer_vote_tag};
        text_copy(command.kind.vote, sizeof command.kind.vote, status->tables[index].name);
        game_command(app->game, &command);
    }
}

static Phrase describe_next(const App *app, const ResultScreen *screen)
{
    const ClientStatus *status = game_status(app->game);
    const Roster *roster = &status->roster;
    if (game_is_offline(app->game)) {
        return screen->wants_rematch ? (Phrase){"Here it comes"} : (Phrase){0};
    }
    Phrase next = describe_wait(status);
    if (!status->room.is_private && status->phase == NET_PHASE_RUNNING &&
        roster->state == ROOM_OPEN && roster->phase == ROOM_RESULT) {
        bool is_typing = false;
        for (const RoomMember *each = roster->members;
             each < roster->members + roster->members_count; each++) {
            is_typing |= each->is_typing && each->seat != NO_SEAT && !each->is_ready;
        }
        int64_t ticks = (int64_t)result_ticks(is_typing, roster->has_newcomer) -
                        app->backdrop.frame.view.scoreboard.phase_ticks;
        text_format(next.text, sizeof next.text, "%s %d s",
                    is_typing ? "Someone is typing:" : "Next match in",
                    (int)((max_int(ticks, 1) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND));
    }
    text_append(next.text, sizeof next.text, "%s",
                status->is_result_saved ? " · result saved" : "");
    return next;
}

static void lay_out_rematch(App *app, ResultScreen *screen, Box box)
{
    Game *game = app->game;
    const ClientStatus *status = game_status(game);
    const RoomMember *own = &status->roster.own;
    ui_prefer_next(&app->ui);
    if (status->roster.may_only_watch) {
        if (ui_button(&app->ui, box, "Go on watching")) {
            screen_close(app);
        }
        return;
    }
    if (!own->wants_seat) {
        if (ui_button(&app->ui, box, "Take a seat")) {
            game_command(game, COMMAND(sit, true));
        }
        return;
    }
    const char *label = own->is_ready || screen->wants_rematch ? "Ready"
                        : own->seat != NO_SEAT                 ? "Rematch"
                                                               : "Ready for my turn";
    if (ui_button(&app->ui, box, label) && game_command(game, COMMAND(ready, true))) {
        screen->wants_rematch = true;
        if (status->room.is_private) {
            screen_close(app);
        }
    }
}

static void lay_out_choices(App *app, ResultScreen *screen, Box row)
{
    Ui *ui = &app->ui;
    bool is_private = game_status(app->game)->room.is_private;
    if (has_vote(app)) {
        lay_out_vote(app, ui_next_row(&row));
    }
    lay_out_rematch(app, screen, ui_next_row(&row));
    row.h = 46;
    if (ui_button(ui, part_of_row(row, 0, 2), "Keep the replay")) {
        app_save_replay(app);
    }
    ui_text(ui, box_center(row).x, row.y + 70, (TextStyle){15, theme_text_dim, ALIGN_CENTER, row.w},
            describe_next(app, screen).text);
    if (!ui_button(ui, part_of_row(row, 1, 2), is_private ? "Lobby" : "Leave")) {
        return;
    }
    if (is_private) {
        screen_close(app);
    } else {
        match_leave(app);
    }
}

static void lay_out_headline(App *app, const ResultScreen *screen, Box column)
{
    const MatchResult *result = &game_status(app->game)->result;
    Phrase headline = result_headline(
        result, app->game->player_count == 1 ? result->own_seat : NO_SEAT, screen->high_score);
    TextStyle style = {strlen(headline.text) > 16 ? 28 : 46, theme_seat(result->winner),
                       ALIGN_CENTER, column.w + 30};
    ui_add(&app->ui, column, headline.text, false);
    ui_text(&app->ui, box_center(column).x, column.y + 54, style, headline.text);
}

static void lay_out(App *app, void *state)
{
    ResultScreen *screen = state;
    Ui *ui = &app->ui;
    const MatchResult *result = &game_status(app->game)->result;
    bool is_shown = screen->age_us >= GRACE_US && result->seats_count > 0;
    ui_dim_background(ui, is_shown ? 0.55f : 0);
    lay_out_match_footer(app);
    ui_take(ui, UI_BACK);
    if (!is_shown) {
        return;
    }
    /* On a short layout the scores go to the right of the choices, and otherwise above them. */
    bool is_split = ui->canvas->shape == LAYOUT_SHORT;
    float account = lay_out_account(NULL, result, (Box){0});
    float rest = HEADLINE_HEIGHT + CHOICES_HEIGHT + (has_vote(app) ? ROW_PITCH : 0);
    Box panel = is_split ? centered_box(ui, 860, SDL_max(rest, account + 24))
                         : centered_box(ui, 472, rest + account);
    panel.y += is_split ? 14 : 0;
    ui_panel(ui, panel);
    float padding = ui->canvas->shape == LAYOUT_TALL ? 20 : 36;
    Box column = {panel.x + padding, panel.y, (is_split ? 452 : panel.w) - 2 * padding, ROW_HEIGHT};
    float below_headline = panel.y + HEADLINE_HEIGHT;
    lay_out_headline(app, screen, column);
    lay_out_account(app, result,
                    is_split ? (Box){panel.x + 450, box_center(panel).y - account / 2 + 6, 380}
                             : (Box){column.x, below_headline, column.w});
    /* These come last, since there is no game after "Leave". */
    lay_out_choices(app, screen,
                    (Box){column.x, below_headline + (is_split ? 0 : account), column.w, column.h});
}

const Screen result_screen = {"result", sizeof(ResultScreen), lay_out, open_result,
                              .update = update};
