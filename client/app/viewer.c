#include "client/app/viewer.h"

#include "base/log.h"
#include "client/app/timeline_bar.h"

enum { SKIP_TICKS = 5 * TICKS_PER_SECOND };

bool viewer_open(Viewer *viewer, const char *path, Error *error)
{
    Replay *replay = replay_open(path, error);
    if (replay == NULL) {
        return false;
    }
    Error faults;
    bool has_faults = replay_describe_faults(replay, faults.text, sizeof faults.text);
    if (replay->tick_count == 0) {
        replay_free(replay);
        return fail(error, "%s has no play in it%s%s", path, has_faults ? ": " : "", faults.text);
    }
    if (has_faults) {
        log_warning("%s: %s", path, faults.text);
    }
    viewer_close(viewer);
    *viewer = (Viewer){replay, playback_start(replay), faults};
    return true;
}

void viewer_close(Viewer *viewer)
{
    replay_free(viewer->replay);
    *viewer = (Viewer){0};
}

static void handle_key(Playback *playback, const SDL_KeyboardEvent *key)
{
    SDL_Scancode code = key->keysym.scancode;
    /* By the sign on the key if the layout has it there, and otherwise by QWERTY's place. */
    bool is_comma = key->keysym.sym == SDLK_COMMA ||
                    (code == SDL_SCANCODE_COMMA && key->keysym.sym != SDLK_PERIOD);
    if (code == SDL_SCANCODE_SPACE && !key->repeat) {
        playback_toggle_pause(playback);
    } else if (code == SDL_SCANCODE_LEFT || code == SDL_SCANCODE_RIGHT) {
        playback_seek(playback,
                      playback->position + (code == SDL_SCANCODE_LEFT ? -SKIP_TICKS : SKIP_TICKS));
    } else if (code == SDL_SCANCODE_UP || code == SDL_SCANCODE_DOWN) {
        playback_change_speed(playback, code == SDL_SCANCODE_UP);
    } else if (code == SDL_SCANCODE_PAGEUP || code == SDL_SCANCODE_PAGEDOWN) {
        playback_skip_to_mark(playback, code == SDL_SCANCODE_PAGEDOWN);
    } else if (code == SDL_SCANCODE_HOME || code == SDL_SCANCODE_END) {
        playback_seek(playback, code == SDL_SCANCODE_HOME ? 0 : playback->replay->tick_count);
    } else if (is_comma || key->keysym.sym == SDLK_PERIOD || code == SDL_SCANCODE_PERIOD) {
        playback_step(playback, !is_comma);
    }
}

static void drag_to(Viewer *viewer, const TimelineBar *bar, float x)
{
    playback_seek(&viewer->playback,
                  (double)((x - bar->left.x) / bar->width) * (viewer->replay->tick_count - 1));
}

void viewer_handle(Viewer *viewer, const SDL_Event *event, PhysVec window_size, float pixel_scale)
{
    TimelineBar bar = timeline_bar_in(window_size);
    if (event->type == SDL_KEYDOWN) {
        handle_key(&viewer->playback, &event->key);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        viewer->is_dragging =
            SDL_fabsf((float)event->button.y * pixel_scale - bar.left.y) <= bar.reach;
        if (viewer->is_dragging) {
            drag_to(viewer, &bar, (float)event->button.x * pixel_scale);
        } else {
            playback_toggle_pause(&viewer->playback);
        }
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        viewer->is_dragging = false;
    } else if (event->type == SDL_MOUSEMOTION && viewer->is_dragging) {
        drag_to(viewer, &bar, (float)event->motion.x * pixel_scale);
    }
}

void viewer_update(Viewer *viewer, int64_t elapsed_us)
{
    if (!viewer->is_dragging) {
        playback_advance(&viewer->playback, (double)elapsed_us / SECOND_US);
    }
}
