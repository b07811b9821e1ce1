#include "client/app/state/backdrop.h"

#include "client/app/draw/chat_pane.h"
#include "client/app/draw/field.h"
#include "client/app/draw/net_graph.h"
#include "client/app/draw/scoreboard.h"
#include "client/app/input/control_hints.h"

static void set_scene(Backdrop *backdrop, const BackdropContext *context, const Table *table,
                      Camera camera, uint32_t own_seat, int64_t now_us)
{
    race_focus_update(&backdrop->race_focus, table, own_seat, &backdrop->frame);
    if (backdrop->frame.is_fresh || backdrop->scene.table != table) {
        backdrop->trails = (Trails){0};
    }
    trails_update(&backdrop->trails, &backdrop->frame, now_us);
    backdrop->scene = (Scene){&context->window->canvas,
                              context->window->text_renderer,
                              camera,
                              table,
                              &backdrop->frame.view,
                              &backdrop->trails,
                              context->settings->reduces_motion,
                              backdrop->race_focus.seat};
    backdrop->hud =
        (Hud){&backdrop->scene, &backdrop->frame.view.scoreboard, &backdrop->roster, NO_SEAT};
}

static void play_sounds(Backdrop *backdrop, const BackdropContext *context)
{
    SoundRequests requests;
    sound_triggers_update(&backdrop->sound_triggers, &backdrop->frame, backdrop->scene.table,
                          &backdrop->scene.camera, backdrop->hud.seat, &requests);
    for (uint32_t i = 0; i < requests.count; i++) {
        audio_output_play(context->audio, requests.items[i], context->settings->volume_percent);
    }
}

static void rumble(const Backdrop *backdrop, const BackdropContext *context,
                   const LocalPlayer *player)
{
    const Frame *frame = &backdrop->frame;
    uint32_t seat = connector_status(&player->connector)->seat;
    uint32_t pads = controls_pads(&player->controls);
    for (const Cue *cue = frame->cues; cue < frame->cues + frame->cue_count; cue++) {
        const Event *event = &cue->event;
        if (!cue->is_first || seat == NO_SEAT) {
            continue;
        }
        if (event->kind == EVENT_BALL_TOUCH && event->seat == seat) {
            pads_rumble(context->pads, pads, 0.2f + event->impulse / 3000, 60);
        } else if ((event->kind == EVENT_SCORE || event->kind == EVENT_DRAIN) &&
                   (event->seat == seat ||
                    backdrop->scene.table->spec.elements[event->element].seat == seat)) {
            pads_rumble(context->pads, pads, 0.9f, 250);
        }
    }
}

static void draw_game(Backdrop *backdrop, const BackdropContext *context)
{
    Game *game = context->game;
    const ClientStatus *status = game_status(game);
    set_scene(backdrop, context, status->table, game_camera(game), status->seat, game->now_us);
    Hud *hud = &backdrop->hud;
    hud->roster = &status->roster;
    hud->seat = game_seat(game, hud->scoreboard);
    hud->links = game_is_offline(game) ? NULL : status->qualities;
    bool is_playing = status->seat != NO_SEAT && !context->is_chat_open;
    uint32_t control_sets = game->def.kind == GAME_SIDE_BY_SIDE ? game->player_count : 1;
    for (uint32_t i = 0; i < control_sets && is_playing; i++) {
        hud->hints[hud->hints_count++] =
            control_hints_for(&game->players[i].controls, &backdrop->scene.camera, status->table,
                              status->seat, status->table->spec.mode->has_rules);
        if (context->settings->rumbles) {
            rumble(backdrop, context, &game->players[i]);
        }
    }
    if (!context->hides_game) {
        scoreboard_draw_with_table(hud);
        play_sounds(backdrop, context);
    }
    if (game->chat.count > backdrop->chat_lines_seen) {
        audio_output_play(context->audio, (SoundRequest){SOUND_CHAT, 1},
                          context->settings->volume_percent);
    }
    backdrop->chat_lines_seen = game->chat.count;
    if (context->hides_game) {
        return;
    }
    if (context->shows_net_graph) {
        net_graph_draw(&context->window->canvas, context->window->text_renderer, &game->net,
                       status);
    }
    chat_pane_draw(&backdrop->scene, &game->chat, clock_now_us(), context->is_chat_open);
}

static void draw_replay(Backdrop *backdrop, const BackdropContext *context)
{
    const Table *table = context->playback->replay->table;
    const Chunk *chunk = playback_frame(context->playback, &backdrop->frame);
    memcpy(backdrop->roster.names, chunk->head.names, sizeof backdrop->roster.names);
    backdrop->roster.left_seats = chunk->head.left_seats;
    set_scene(backdrop, context, table,
              camera_for_match(table, NO_SEAT, &context->window->canvas, true), NO_SEAT,
              (int64_t)(context->playback->position * TICK_US));
    scoreboard_draw_with_table(&backdrop->hud);
    play_sounds(backdrop, context);
}

/* The attract match goes to the right of the menus, with any extra width that the window has, or
 * on a tall layout under them. */
static Box attract_area(const Backdrop *backdrop, const Canvas *canvas)
{
    float top = canvas_is_compact(canvas) ? backdrop->attract_top : 44;
    float bottom = canvas->layout_size.y - (canvas_is_compact(canvas) ? 16 : 44);
    float left = canvas->shape == LAYOUT_TALL ? 36 : canvas->shape == LAYOUT_SHORT ? 491 : 450;
    Box area = canvas_box(canvas, (Box){left, top, 0, bottom - top});
    area.w = canvas->size.x - (canvas->shape == LAYOUT_TALL ? area.x : 36 * canvas->unit) - area.x;
    return area;
}

static void draw_attract(Backdrop *backdrop, const BackdropContext *context)
{
    const Canvas *canvas = &context->window->canvas;
    const Table *table = backdrop->attract.world->table;
    Box area = attract_area(backdrop, canvas);
    if (area.h < 120 * canvas->unit) {
        return;
    }
    attract_frame(&backdrop->attract, &backdrop->frame);
    set_scene(backdrop, context, table, camera_in(table, NO_SEAT, area), 0,
              backdrop->attract.now_us);
    field_draw_floor(&backdrop->scene);
    field_draw(&backdrop->scene);
}

void backdrop_draw(Backdrop *backdrop, const BackdropContext *context)
{
    Game *game = context->game;
    backdrop->shows_game = game != NULL && context->playback->replay == NULL &&
                           !game_has_failed(game) && game_frame(game, &backdrop->frame);
    canvas_clear(&context->window->canvas, theme_background);
    if (backdrop->shows_game) {
        draw_game(backdrop, context);
    } else if (context->playback->replay != NULL) {
        draw_replay(backdrop, context);
    } else if (game == NULL && backdrop->attract.world != NULL) {
        draw_attract(backdrop, context);
    }
}

void backdrop_draw_preview(const Backdrop *backdrop, Box area)
{
    Scene preview = backdrop->scene;
    preview.camera = camera_in(preview.table, backdrop->hud.seat, area);
    field_draw_floor(&preview);
    field_draw(&preview);
}
