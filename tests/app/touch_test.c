#include "client/app/input/touch_controls.h"

#include <criterion/criterion.h>

static TouchArea area = {.middle = {200, 400}, .towards_player = {0, 1}, .unit = 1};
static TouchControls touch;

static bool finger(int number, ButtonChange change, float x, float y)
{
    return touch_handle(&touch, &(UserEvent){.code = number, .change = change, .at = {x, y}},
                        &area);
}

Test(touch, both_flippers_are_held_at_once_and_a_thumb_that_slips_keeps_its_own)
{
    finger(0, CHANGE_PRESS, 190, 700);
    finger(1, CHANGE_PRESS, 350, 700);
    finger(0, CHANGE_OTHER, 230, 715);
    cr_assert(touch_holds(&touch, CONTROL_LEFT_FLIPPER));
    cr_assert(touch_holds(&touch, CONTROL_RIGHT_FLIPPER));
    cr_assert_not(touch_holds(&touch, CONTROL_PLUNGER) || touch_holds(&touch, CONTROL_NUDGE));
    finger(1, CHANGE_RELEASE, 350, 700);
    cr_assert(touch_holds(&touch, CONTROL_LEFT_FLIPPER));
    cr_assert_not(touch_holds(&touch, CONTROL_RIGHT_FLIPPER));
}

static int ticks_until_plunger_lets_go(void)
{
    int ticks = 0;
    for (; touch_holds(&touch, CONTROL_PLUNGER) && ticks < 100; ticks++) {
        touch_count_tick(&touch);
    }
    touch_count_tick(&touch);
    return ticks;
}

Test(touch, a_quick_pull_holds_the_plunger_until_it_has_charged_as_far)
{
    for (int turn = 0; turn < 2; turn++) {
        finger(0, CHANGE_PRESS, 350, 500);
        finger(0, CHANGE_RELEASE, 350, 575);
        cr_assert_eq(ticks_until_plunger_lets_go(), 30);
    }
}

Test(touch, the_time_that_a_slow_pull_took_counts_towards_its_charge)
{
    finger(0, CHANGE_PRESS, 350, 500);
    finger(0, CHANGE_OTHER, 350, 575);
    for (int tick = 0; tick < 20; tick++) {
        touch_count_tick(&touch);
    }
    finger(0, CHANGE_RELEASE, 350, 575);
    cr_assert_eq(ticks_until_plunger_lets_go(), 10);
}

Test(touch, only_the_latest_finger_drags_and_the_earlier_takes_over_without_a_jump)
{
    finger(0, CHANGE_PRESS, 100, 700);
    finger(1, CHANGE_PRESS, 300, 700);
    finger(0, CHANGE_OTHER, 50, 700);
    finger(1, CHANGE_RELEASE, 320, 700);
    cr_assert_eq(touch_take_drag(&touch).x, 20);
    finger(0, CHANGE_OTHER, 45, 700);
    cr_assert_eq(touch_take_drag(&touch).x, -5);
}

Test(touch, drags_in_a_pause_do_not_move_the_paddle_afterwards)
{
    finger(0, CHANGE_PRESS, 100, 700);
    finger(0, CHANGE_OTHER, 300, 700);
    touch_pass_time(&touch, 1000000);
    cr_assert_eq(touch_take_drag(&touch).x, 0);
    finger(0, CHANGE_OTHER, 310, 700);
    touch_pass_time(&touch, 16000);
    cr_assert_eq(touch_take_drag(&touch).x, 10);
}

Test(touch, on_a_shared_screen_a_finger_belongs_to_the_half_where_it_came_down)
{
    area.is_shared = true;
    cr_assert_not(finger(0, CHANGE_PRESS, 100, 390));
    cr_assert_not(finger(0, CHANGE_OTHER, 100, 700));
    cr_assert(finger(1, CHANGE_PRESS, 100, 410));
    cr_assert(finger(1, CHANGE_OTHER, 100, 100));
    cr_assert(touch_holds(&touch, CONTROL_NUDGE));
}
