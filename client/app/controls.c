#include "client/app/controls.h"

#include "game/paddle.h"

#include <math.h>

/* In pixels a tick. A tap nudges the paddle, and a held key soon crosses the field. */
static const float first_key_speed = 5;
static const float key_acceleration = 1.5f;
static const float top_key_speed = 13;

enum { KEYS_A_WAY = 3 };

/* By position, so W, A, S and D are where they are on any layout. */
static const SDL_Scancode way_keys[WAY_COUNT][KEYS_A_WAY] = {
    [WAY_UP] = {SDL_SCANCODE_UP, SDL_SCANCODE_W},
    [WAY_DOWN] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
    [WAY_LEFT] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, SDL_SCANCODE_LSHIFT},
    [WAY_RIGHT] = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, SDL_SCANCODE_RSHIFT},
};
static const Button way_buttons[WAY_COUNT] = {BUTTON_NUDGE, BUTTON_ACTION, BUTTON_LEFT,
                                              BUTTON_RIGHT};
static const PhysVec way_directions[WAY_COUNT] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

static bool handle_key(Controls *controls, SDL_Scancode key, bool is_down)
{
    if (key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_RETURN) {
        input_set_button(&controls->input, BUTTON_ACTION, is_down);
    }
    for (int way = 0; way < WAY_COUNT && key != SDL_SCANCODE_UNKNOWN; way++) {
        for (uint32_t i = 0; i < KEYS_A_WAY; i++) {
            if (key == way_keys[way][i]) {
                controls->held[way] =
                    (uint8_t)((controls->held[way] & ~(1U << i)) | (uint32_t)is_down << i);
                controls->tapped[way] |= is_down;
                controls->uses_mouse &= !is_down;
                input_set_button(&controls->input, way_buttons[way], controls->held[way] != 0);
                return is_down;
            }
        }
    }
    return false;
}

bool controls_handle(Controls *controls, const SDL_Event *event, float pixel_scale)
{
    /* SDL releases the keys itself when the window loses the focus. */
    if ((event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && !event->key.repeat) {
        return handle_key(controls, event->key.keysym.scancode, event->type == SDL_KEYDOWN);
    }
    if (event->type == SDL_MOUSEMOTION && (event->motion.xrel != 0 || event->motion.yrel != 0)) {
        controls->uses_mouse = true;
        controls->mouse =
            phys_scale(phys_vec((float)event->motion.x, (float)event->motion.y), pixel_scale);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        input_set_button(&controls->input, BUTTON_ACTION, event->type == SDL_MOUSEBUTTONDOWN);
    }
    return false;
}

/* How far the keys move the paddle in this tick, along a rail that points this way in the window.
 */
static float key_stride(Controls *controls, PhysVec rail)
{
    float way = 0;
    for (int i = 0; i < WAY_COUNT; i++) {
        way += controls->held[i] != 0 || controls->tapped[i]
                   ? roundf(phys_dot(way_directions[i], rail))
                   : 0;
        controls->tapped[i] = false;
    }
    controls->key_speed =
        way * clampf(way * controls->key_speed + key_acceleration, first_key_speed, top_key_speed);
    return controls->key_speed;
}

Input controls_decide(Controls *controls, const Camera *camera, const Table *table, uint32_t seat,
                      const View *view)
{
    const Element *paddle = table_find(&table->spec, ELEMENT_PADDLE, seat);
    if (paddle == NULL) {
        return (Input){AXIS_CENTER, controls->input.buttons};
    }
    PhysVec rail = phys_normalize(
        phys_sub(camera_to_window(camera, paddle->b), camera_to_window(camera, paddle->a)));
    PhysVec by_keys = phys_add_scaled(view->movers[table_mover_of(table, paddle)].position,
                                      paddle_direction(paddle), key_stride(controls, rail));
    /* With a paddle the buttons matter only for the rematch, and would cost others rollbacks. */
    if (view->standing.phase == PHASE_RESULT) {
        controls->sent_buttons = controls->input.buttons;
    }
    return (Input){paddle_axis_for(paddle, controls->uses_mouse
                                               ? camera_to_table(camera, controls->mouse)
                                               : by_keys),
                   controls->sent_buttons};
}
