#include "client/app/screen.h"

#include "client/app/scoreboard.h"
#include "client/app/theme.h"

static void draw_match(Screen *screen, Window *window, const Game *game, const Frame *frame)
{
    const View *view = &frame->view;
    const ClientStatus *status = client_status(game->connection->client);
    Canvas *canvas = &window->canvas;
    Camera camera = camera_for(status->table, status->seat, canvas->size);
    if (status->stats.resumes != screen->resumes) {
        screen->resumes = status->stats.resumes;
        screen->news_until_us = game->now_us + (status->lost_place ? 8 : 2) * SECOND_US;
    }
    Hud hud = {canvas,          window->type,
               &camera,         status,
               &view->standing, game_is_offline(game),
               game->is_paused, game->now_us < screen->news_until_us};
    afterglow_update(&screen->afterglow, frame,
                     (float)(game->now_us - screen->drawn_us) / SECOND_US);

    Scene scene = {canvas, window->type, &camera, status->table, view, &screen->afterglow};
    field_draw_floor(&scene);
    scoreboard_draw(&hud);
    field_draw(&scene);
    hud_draw(&hud);
}

static void draw_failure(Window *window, const Game *game)
{
    bool had_joined = game->connection != NULL && game->connection->has_arrived;
    Message message = {
        .title = had_joined ? "Disconnected" : "Could not join",
        .color = theme_alarm,
        .text = game_failure(game),
        .keys = game_may_trust_new_key(game) ? "T to trust the new key · Esc to quit"
                                             : "R to try again · Esc to quit",
    };
    hud_draw_message(&window->canvas, window->type, &message);
}

static void draw_connecting(Window *window, const Game *game)
{
    char text[INVITE_SIZE + 32];
    text_format(text, sizeof text, "Connecting to %s", game->connection->label);
    Message message = {"Carom", theme_seat(0), game_is_offline(game) ? "" : text, "Esc to quit"};
    hud_draw_message(&window->canvas, window->type, &message);
}

void screen_draw(Screen *screen, Window *window, const Game *game)
{
    Frame frame;
    canvas_begin(&window->canvas, theme_night);
    if (game_failure(game) != NULL) {
        draw_failure(window, game);
    } else if (client_frame(game->connection->client, game->now_us, &frame)) {
        draw_match(screen, window, game, &frame);
    } else {
        draw_connecting(window, game);
    }
    canvas_flush(&window->canvas);
    screen->drawn_us = game->now_us;
}
