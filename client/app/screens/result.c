/* The screen that shows a match's result and offers a rematch. */
#include "client/app/draw/seat_icon.h"
#include "client/app/screens/layout.h"
#include "client/app/screens/match.h"
#include "client/app/state/actions.h"
#include "game/match.h"
#include "game/mode.h"

/* The result appears after this delay, so that the last goal is seen and a late key press chooses
 * nothing. */
enum { GRACE_TICKS = 50 };

typedef struct ResultScreen {
    bool wants_rematch;
} ResultScreen;

static const Scoreboard *scoreboard_of(const App *app)
{
    return &app->backdrop.frame.view.scoreboard;
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    const Scoreboard *scoreboard = scoreboard_of(app);
    /* Offline, the game pauses until the player asks for a rematch. Online the pause has no effect,
     * since others are waiting. */
    app->game->is_paused = !((ResultScreen *)state)->wants_rematch && !app->game->def.autoplay &&
                           scoreboard->phase_ticks >= LEAST_RESULT_TICKS;
    if (scoreboard->phase != PHASE_RESULT || game_status(app->game)->phase != NET_PHASE_RUNNING) {
        screen_close(app);
    }
}

/* Lists the occupied seats, the highest score first. Returns how many there are. */
static uint32_t rank(const Scoreboard *scoreboard, uint32_t seats[MAX_SEATS])
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (scoreboard->seats[seat].occupant != OCCUPANT_NOBODY) {
            uint32_t place = count++;
            for (; place > 0 &&
                   scoreboard->seats[seats[place - 1]].score < scoreboard->seats[seat].score;
                 place--) {
                seats[place] = seats[place - 1];
            }
            seats[place] = seat;
        }
    }
    return count;
}

static void write_headline(const App *app, uint32_t player_count, char *out, size_t size)
{
    const Scoreboard *scoreboard = scoreboard_of(app);
    uint32_t seat = game_seat(app->game);
    if (player_count == 1) {
        bool is_best = seat != NO_SEAT && scoreboard->seats[seat].is_unaided &&
                       scoreboard->seats[seat].score >= scoreboard->high_score &&
                       scoreboard->high_score > 0;
        text_copy(out, size, is_best ? "High score!" : "Game over");
    } else if (scoreboard->winner == NO_SEAT || scoreboard->winner == seat) {
        text_copy(out, size, scoreboard->winner == NO_SEAT ? "A draw" : "You win");
    } else {
        describe_winner(&game_status(app->game)->roster, scoreboard->winner, out, size);
    }
}

static void lay_out_score(App *app, Box row, uint32_t seat)
{
    Ui *ui = &app->ui;
    float middle = box_center(row).y;
    char score[16];
    text_format(score, sizeof score, "%u", scoreboard_of(app)->seats[seat].score);
    if (ui->is_drawing) {
        seat_icon_draw(ui->canvas, seat, canvas_point(ui->canvas, row.x + 10, middle),
                       8 * ui->canvas->unit, theme_seat(seat));
    }
    ui_text(ui, row.x + 30, middle, (TextStyle){20, theme_seat(seat), .width = row.w - 130},
            roster_name(&game_status(app->game)->roster, seat));
    ui_text(ui, row.x + row.w - 2, middle, (TextStyle){22, theme_text, ALIGN_RIGHT}, score);
}

static void describe_next(const App *app, const ResultScreen *result, char *out, size_t size)
{
    const ClientStatus *status = game_status(app->game);
    int64_t ticks = max_int(RESULT_TICKS - (int64_t)scoreboard_of(app)->phase_ticks, 1);
    int seconds = (int)((ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    if (game_is_offline(app->game)) {
        text_copy(out, size, result->wants_rematch ? "Here it comes" : "");
    } else if (status->roster.state != ROOM_OPEN) {
        text_copy(out, size, "The server is about to stop");
    } else {
        text_format(out, size, "%s %d s",
                    result->wants_rematch ? "Waiting for the others:" : "Next match in", seconds);
    }
    if (status->is_result_saved && !game_is_offline(app->game)) {
        text_append(out, size, " · result saved");
    }
}

static void lay_out_choices(App *app, ResultScreen *result, Box row)
{
    Ui *ui = &app->ui;
    Game *game = app->game;
    if (game_status(game)->seat != NO_SEAT &&
        ui_button(ui, ui_next_row(&row), result->wants_rematch ? "Ready" : "Rematch")) {
        result->wants_rematch = true;
        for (uint32_t i = 0; i < game->player_count; i++) {
            controls_press_ready(&game->players[i].controls);
        }
    }
    row.h = 46;
    if (ui_button(ui, part_of_row(row, 0, 2), "Keep the replay")) {
        app_save_replay(app);
    }
    char next[96];
    describe_next(app, result, next, sizeof next);
    ui_text(ui, box_center(row).x, row.y + 68, (TextStyle){15, theme_text_dim, ALIGN_CENTER, row.w},
            next);
    if (ui_button(ui, part_of_row(row, 1, 2),
                  game->def.kind == GAME_HOSTED ? "End for everyone" : "Leave")) {
        match_leave(app);
    }
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    const Scoreboard *scoreboard = scoreboard_of(app);
    bool is_shown = scoreboard->phase == PHASE_RESULT && scoreboard->phase_ticks >= GRACE_TICKS;
    ui_dim_background(ui, is_shown ? 0.55f : 0);
    lay_out_match_footer(app);
    ui_take(ui, UI_BACK);
    if (!is_shown) {
        return;
    }
    uint32_t seats[MAX_SEATS];
    uint32_t count = rank(scoreboard, seats);
    /* Many scores do not fit above the choices on a short page, and go to their right. */
    bool is_split = ui->canvas->shape == PAGE_SHORT && count > 2;
    float scores_height = 34 * (float)count;
    float rest_height = 218 + (game_status(app->game)->seat != NO_SEAT ? ROW_PITCH : 0);
    Box panel = is_split ? centered_box(ui, 800, SDL_max(rest_height, scores_height + 48))
                         : centered_box(ui, 452, rest_height + scores_height);
    ui_panel(ui, panel);
    float padding = ui->canvas->shape == PAGE_TALL ? 20 : 36;
    Box column = {panel.x + padding, panel.y, (is_split ? 452 : panel.w) - 2 * padding, 34};
    char headline[NAME_SIZE + 16];
    write_headline(app, count, headline, sizeof headline);
    TextStyle style = {46, theme_seat(scoreboard->winner), ALIGN_CENTER, column.w + 30};
    style.size = strlen(headline) > 16 ? 28 : style.size;
    ui_text(ui, box_center(column).x, panel.y + 54, style, headline);
    Box row = is_split
                  ? (Box){panel.x + 460, box_center(panel).y - scores_height / 2, 304, column.h}
                  : (Box){column.x, panel.y + 100, column.w, column.h};
    for (uint32_t i = 0; i < count; i++, row.y += row.h) {
        lay_out_score(app, row, seats[i]);
    }
    lay_out_choices(app, state,
                    (Box){column.x, is_split ? panel.y + 120 : row.y + 20, column.w, ROW_HEIGHT});
}

const Screen result_screen = {"result", sizeof(ResultScreen), lay_out, .update = update};
