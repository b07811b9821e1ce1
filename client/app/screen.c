#include "client/app/screen.h"

#include "client/app/scoreboard.h"
#include "client/app/theme.h"
#include "client/app/timeline_bar.h"

#define NEWS_US (5 * SECOND_US)

void screen_tell(Screen *screen, Color color, const char *news)
{
    text_clean(screen->news, sizeof screen->news, news, sizeof screen->news);
    screen->news_color = color;
    screen->news_until_us = clock_now_us() + NEWS_US;
}

static const char *news_of(const Screen *screen)
{
    return clock_now_us() < screen->news_until_us ? screen->news : NULL;
}

static void draw_table(Screen *screen, const Hud *hud, const Frame *frame, int64_t now_us)
{
    afterglow_update(&screen->afterglow, frame,
                     (float)max_int(now_us - screen->drawn_us, 0) / SECOND_US);
    screen->drawn_us = now_us;
    Scene scene = {hud->canvas,        hud->type,    hud->camera,
                   hud->status->table, &frame->view, &screen->afterglow};
    field_draw_floor(&scene);
    scoreboard_draw(hud);
    field_draw(&scene);
}

static void draw_match(Screen *screen, Window *window, const Game *game, const Frame *frame)
{
    const ClientStatus *status = client_status(game->connection->client);
    if (status->stats.resumes != screen->resumes) {
        screen->resumes = status->stats.resumes;
        screen_tell(screen, status->lost_place ? theme_alarm : theme_text,
                    status->lost_place
                        ? "You are back as a newcomer: the server no longer held your place"
                        : "You are back");
    }
    if (game->notices != screen->notices) {
        screen->notices = game->notices;
        screen_tell(screen, theme_text, game->notice.text);
    }
    Camera camera = camera_for(status->table, status->seat, window->canvas.size);
    Hud hud = {&window->canvas, window->type,          &camera,
               status,          &frame->view.standing, game_is_offline(game),
               game->is_paused, news_of(screen),       screen->news_color};
    draw_table(screen, &hud, frame, game->now_us);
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

void screen_draw_game(Screen *screen, Window *window, const Game *game)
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
}

void screen_draw_replay(Screen *screen, Window *window, Viewer *viewer)
{
    Frame frame;
    canvas_begin(&window->canvas, theme_night);
    const Chunk *chunk = playback_frame(&viewer->playback, &frame);
    ClientStatus status = {.table = viewer->replay->table, .seat = NO_SEAT};
    memcpy(status.roster.names, chunk->head.names, sizeof status.roster.names);
    Camera camera =
        camera_for(status.table, NO_SEAT, timeline_bar_in(window->canvas.size).table_space);
    Hud hud = {&window->canvas, window->type,         &camera,
               &status,         &frame.view.standing, .is_offline = true};
    if (frame.is_fresh) {
        screen->afterglow = (Afterglow){0};
    }
    draw_table(screen, &hud, &frame, (int64_t)(viewer->playback.position * TICK_US));
    hud_draw_outcome(&hud);
    timeline_bar_draw(&window->canvas, window->type, &viewer->playback,
                      news_of(screen) != NULL ? news_of(screen) : viewer->faults.text);
    canvas_flush(&window->canvas);
}
