/* A finger on the screens' buttons. */
#include "client/app/dispatch.h"
#include "tests/app/fixture.h"

TestSuite(taps, .init = open_app, .fini = close_app);

static const Widget *find_widget(const char *start)
{
    for (uint32_t i = 0; i < app.ui.widget_count; i++) {
        if (strncmp(app.ui.widgets[i].label, start, strlen(start)) == 0) {
            return &app.ui.widgets[i];
        }
    }
    return NULL;
}

static PhysVec place_of(const char *start)
{
    const Widget *widget = find_widget(start);
    require(widget != NULL, "there is no %s", start);
    return box_center(widget->box);
}

/* SDL's queue would replace the time, so the event goes round it. */
static void finger(SDL_EventType type, uint32_t time_ms, PhysVec at)
{
    const Canvas *canvas = &app.window.canvas;
    const SDL_Event raw = {
        .tfinger = {type, time_ms, .x = at.x / canvas->size.x, .y = at.y / canvas->size.y}};
    UserEvent event;
    cr_assert(gestures_read(&app.gestures, &raw, canvas, &event));
    dispatch_to_screen(&app, &event);
    run_ticks(1);
}

Test(taps, a_slow_tap_presses_a_button)
{
    PhysVec at = place_of("Settings");
    finger(SDL_FINGERDOWN, 0, at);
    finger(SDL_FINGERUP, 5000, at);
    cr_assert(screen_is_on_top(&app, SCREEN_SETTINGS));
}

Test(taps, a_finger_that_has_slid_presses_nothing)
{
    PhysVec at = place_of("Settings");
    finger(SDL_FINGERDOWN, 0, at);
    finger(SDL_FINGERMOTION, 20, phys_add(at, phys_vec(0, 100)));
    finger(SDL_FINGERMOTION, 40, at);
    finger(SDL_FINGERUP, 60, at);
    cr_assert(screen_is_on_top(&app, SCREEN_TITLE));
}

Test(taps, a_button_that_appears_under_a_finger_needs_a_tap_of_its_own)
{
    press(SDL_CONTROLLER_BUTTON_A, 2);
    run_until(find_widget("Rematch") != NULL, 300);
    PhysVec at = place_of("Rematch");
    finger(SDL_FINGERDOWN, 0, at);
    finger(SDL_FINGERUP, 50, at);
    run_until(screen_is_on_top(&app, SCREEN_MATCH), 10);

    finger(SDL_FINGERDOWN, 100, at);
    run_until(find_widget("Rematch") != NULL, 300);
    at = place_of("Rematch");
    finger(SDL_FINGERUP, 150, at);
    run_ticks(5 * TICKS_PER_SECOND);
    cr_assert_not_null(find_widget("Rematch"));
}
