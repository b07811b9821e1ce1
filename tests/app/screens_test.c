/* The ways through the screens, by a pad alone. */
#include "client/app/draw/score_parts.h"
#include "tests/app/fixture.h"

TestSuite(screens, .init = open_app, .fini = close_app);

static bool is_focused(const char *start)
{
    return *app.ui.focus < app.ui.widget_count &&
           strncmp(app.ui.widgets[*app.ui.focus].label, start, strlen(start)) == 0;
}

static void move_focus_to(const char *start)
{
    const SDL_GameControllerButton ways[] = {
        SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT};
    uint32_t random = 1;
    bool has_choices = screen_is_on_top(&app, SCREEN_SETUP); /* which left and right would change */
    for (int presses = 0; !is_focused(start); presses++) {
        require(presses < 500, "the pad does not reach %s", start);
        press(ways[random_below(&random, has_choices ? 2 : 4)], 1);
        keep_pace_with_server(2);
    }
}

static void choose(const char *start)
{
    move_focus_to(start);
    press(SDL_CONTROLLER_BUTTON_A, 1);
}

Test(screens, a_pad_alone_sets_up_a_match_chats_starts_it_and_pauses_it)
{
    host();
    const Roster *roster = &game_status(app.game)->roster;
    choose("To the lobby");
    choose("Pong on");
    press(SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    choose("Lock");
    choose("Done");
    await_server(roster->is_locked && strcmp(roster->setup.mode, "race") == 0);
    press(SDL_CONTROLLER_BUTTON_BACK, 1);
    choose("Good luck");
    await_server(game_status(app.game)->lines_heard == 1);
    choose("Ready");
    await_server(roster->phase == ROOM_MATCH);
    press(SDL_CONTROLLER_BUTTON_START, 1);
    choose("Ask for a pause");
    await_server(roster->pause_seconds > 0);
    run_ticks(1);
    choose("Go on");
    await_server(roster->pause_seconds == 0);
}

/* What would reach the network, end the program or rebind the pad. */
static bool is_off_limits(void)
{
    return is_focused("Host") || is_focused("Join a") || is_focused("Quit") || is_focused("Keys") ||
           is_focused("Full");
}

static void press_a_random_widget(uint32_t *random)
{
    *app.ui.focus = random_below(random, app.ui.widget_count);
    run_ticks(1);
    if (!is_off_limits()) {
        press(SDL_CONTROLLER_BUTTON_A, 1);
    }
}

Test(screens, each_choice_on_a_result_leaves_a_working_screen)
{
    const char *const choices[] = {"Keep", "Rematch", "Leave"};
    press(SDL_CONTROLLER_BUTTON_A, 2);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        run_until(is_focused("Rematch") || is_focused("Keep"), 300);
        choose(choices[i]);
        run_ticks(i == 1 ? 300 : 1);
    }
    cr_assert(app.game == NULL && screen_is_on_top(&app, SCREEN_PLAY));
}

Test(screens, pressing_at_random_in_a_hosted_room_and_after_it_breaks_nothing)
{
    uint32_t random = 1;
    uint64_t seen = 0;
    for (int step = 0; step < 700; step++) {
        if (step % 100 == 0) {
            screen_return_to(&app, SCREEN_TITLE);
            host();
        }
        seen |= UINT64_C(1) << app.screens.top->id;
        if (random_below(&random, 6) == 0 && !screen_is_on_top(&app, SCREEN_TITLE)) {
            press(random_below(&random, 2) ? SDL_CONTROLLER_BUTTON_B : SDL_CONTROLLER_BUTTON_START,
                  1);
        } else if (app.ui.widget_count > 0) {
            press_a_random_widget(&random);
        }
    }
    const ScreenId expected[] = {SCREEN_LOBBY, SCREEN_SETUP, SCREEN_CHAT, SCREEN_MENU};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        cr_assert(seen >> expected[i] & 1, "screen %d was not reached", (int)expected[i]);
    }
}

static void press_until_focused(SDL_GameControllerButton button, const char *start)
{
    for (int presses = 0; !is_focused(start); presses++) {
        require(presses < 50, "the pad does not reach %s", start);
        press(button, 1);
    }
}

static const Scoreboard *start_offline(const char *table, const char *row, int steps)
{
    text_copy(app.settings.table, sizeof app.settings.table, table);
    press(SDL_CONTROLLER_BUTTON_A, 1);
    press_until_focused(SDL_CONTROLLER_BUTTON_DPAD_UP, row);
    press(SDL_CONTROLLER_BUTTON_DPAD_LEFT, steps);
    press_until_focused(SDL_CONTROLLER_BUTTON_DPAD_DOWN, "Start");
    press(SDL_CONTROLLER_BUTTON_A, 1);
    const Scoreboard *scoreboard = &app.backdrop.frame.view.scoreboard;
    run_until(app.backdrop.shows_game && game_status(app.game)->roster.phase == ROOM_MATCH, 20);
    return scoreboard;
}

Test(screens, four_take_turns_at_pinball_on_one_pad)
{
    const Scoreboard *scoreboard = start_offline("orchard", "Players", 1);
    for (uint32_t seat = 0; seat < 4; seat++) {
        run_until(scoreboard->turn == seat && scoreboard->seats[seat].notice == NOTICE_LAUNCH, 120);
        run_ticks(10);
        press(SDL_CONTROLLER_BUTTON_A, 1);
        run_until(scoreboard->seats[seat].score > 0, 2);
        cr_assert(app.backdrop.frame.timings[0].lag_ticks == 0 && app.backdrop.hud.seat == seat);
    }
}

Test(screens, an_arena_has_as_many_bots_as_are_asked_for_and_lists_the_best_first)
{
    const Scoreboard *scoreboard = start_offline("octagon", "Rivals", 2);
    run_until(scoreboard->seats[0].score + scoreboard->seats[1].score + scoreboard->seats[2].score +
                      scoreboard->seats[5].score >
                  0,
              120);
    uint32_t seats[MAX_SEATS];
    cr_assert_eq(list_seats(&app.backdrop.hud, seats), 6);
    for (int i = 1; i < 6; i++) {
        cr_assert_geq(scoreboard->seats[seats[i - 1]].score, scoreboard->seats[seats[i]].score);
        cr_assert_str_neq(hud_name(&app.backdrop.hud, seats[i - 1]),
                          hud_name(&app.backdrop.hud, seats[i]));
    }
}
