#include "client/app/controls.h"

#include "game/paddle.h"

/* In pixels a tick. A tap nudges the paddle, and a held key soon crosses the field. */
static const float first_key_speed = 5;
static const float key_acceleration = 1.5f;
static const float top_key_speed = 13;

/* By position, so W and S are where they are on any layout. */
static const SDL_Scancode way_keys[WAY_COUNT][2] = {
    [WAY_UP] = {SDL_SCANCODE_UP, SDL_SCANCODE_W},
    [WAY_DOWN] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
};

static bool handle_key(Controls *controls, SDL_Scancode key, bool is_down)
{
    if (key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_RETURN) {
        input_set_button(&controls->input, BUTTON_ACTION, is_down);
    }
    for (int way = 0; way < WAY_COUNT; way++) {
        for (uint32_t i = 0; i < 2; i++) {
            if (key == way_keys[way][i]) {
                controls->held[way] =
                    (uint8_t)((controls->held[way] & ~(1U << i)) | (uint32_t)is_down << i);
                controls->tapped[way] |= is_down;
                controls->uses_mouse &= !is_down;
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
    if (event->type == SDL_MOUSEMOTION && event->motion.yrel != 0) {
        controls->uses_mouse = true;
        controls->mouse =
            phys_scale(phys_vec((float)event->motion.x, (float)event->motion.y), pixel_scale);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        input_set_button(&controls->input, BUTTON_ACTION, event->type == SDL_MOUSEBUTTONDOWN);
    }
    return false;
}

/* How far the keys move the paddle in this tick. */
static float key_stride(Controls *controls)
{
    bool up = controls->held[WAY_UP] != 0 || controls->tapped[WAY_UP];
    bool down = controls->held[WAY_DOWN] != 0 || controls->tapped[WAY_DOWN];
    float way = (float)(down - up);
    controls->tapped[WAY_UP] = controls->tapped[WAY_DOWN] = false;
    controls->key_speed =
        way * clampf(way * controls->key_speed + key_acceleration, first_key_speed, top_key_speed);
    return controls->key_speed;
}

Input controls_decide(Controls *controls, const Camera *camera, const Table *table, uint32_t seat,
                      const View *view)
{
    float stride = key_stride(controls);
    for (uint32_t mover = 0; mover < table->mover_count; mover++) {
        const Element *paddle = mover_element(table, mover);
        if (paddle->seat == seat) {
            PhysVec by_keys =
                phys_add_scaled(view->movers[mover].position, paddle_direction(paddle), stride);
            controls->input.axis = paddle_axis_for(
                paddle, controls->uses_mouse ? camera_to_table(camera, controls->mouse) : by_keys);
        }
    }
    return controls->input;
}
