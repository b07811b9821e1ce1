#include "client/app/hud.h"

#include "client/app/theme.h"
#include "game/match.h"
#include "game/mode.h"

#include <math.h>

enum { SLOW_PING_MS = 250 };

const char *hud_name(const Hud *hud, uint32_t seat)
{
    const char *name = hud->status->roster.names[seat];
    return name[0] != '\0' ? name : "Bot";
}

PhysVec hud_place(const Hud *hud, float x, float y, float x_units, float y_units)
{
    const Camera *camera = hud->camera;
    return phys_add(camera->corner, phys_vec(camera->size.x * x + camera->unit * x_units,
                                             camera->size.y * y + camera->unit * y_units));
}

Style hud_style(const Hud *hud, float size_units, Color color, Align align)
{
    return (Style){size_units * hud->camera->unit, color, align, 0};
}

static bool has_bots(const Hud *hud)
{
    bool any = false;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        any |= hud->standing->seats[seat].occupant == OCCUPANT_BOT;
    }
    return any;
}

static void describe_room(const Hud *hud, char *out, size_t size)
{
    const ClientStatus *status = hud->status;
    const Roster *roster = &status->roster;
    if (hud->is_offline) {
        text_copy(out, size, "Offline · P to pause · Esc to quit");
        return;
    }
    text_format(out, size, "%s · %s %s", status->server_name,
                status->room.is_private ? "private room" : "room", status->room.room);
    if (roster->state == ROOM_LAST_MATCH) {
        text_append(out, size, " · the server will stop after this match");
    } else if (roster->queue_place > 0) {
        text_append(out, size, " · you are number %u in the queue", roster->queue_place);
    } else if (status->seat == NO_SEAT) {
        text_append(out, size, " · you are watching");
    } else if (has_bots(hud)) {
        text_append(out, size, " · bots play until people join");
    } else if (roster->spectators > 0) {
        text_append(out, size, " · %u watching", roster->spectators);
    }
}

static void draw_status_line(const Hud *hud)
{
    char text[256];
    describe_room(hud, text, sizeof text);
    Style left = hud_style(hud, 16, theme_quiet, ALIGN_LEFT);
    left.max_width = 660 * hud->camera->unit;
    type_line(hud->type, hud_place(hud, 0.5f, 1, -395, 27), left, text);
    /* A player's is beside their name. */
    if (hud->status->seat == NO_SEAT && hud->status->phase == CLIENT_RUNNING) {
        uint32_t ping = hud->status->rtt_ms;
        text_format(text, sizeof text, "ping %u ms", ping);
        type_line(hud->type, hud_place(hud, 0.5f, 1, 395, 27),
                  hud_style(hud, 16, ping < SLOW_PING_MS ? theme_quiet : theme_alarm, ALIGN_RIGHT),
                  text);
    }
}

/* A headline and a line below it, on a plate. */
static void draw_banner(const Hud *hud, const char *headline, Color color, const char *detail)
{
    PhysVec plate = {fminf(hud->camera->size.x, 570 * hud->camera->unit), 170 * hud->camera->unit};
    canvas_rect(hud->canvas, phys_add_scaled(hud_place(hud, 0.5f, 0.5f, 0, 0), plate, -0.5f), plate,
                color_faded(theme_night, 0.9f));
    Style large = hud_style(hud, 68, color, ALIGN_CENTER);
    Style small = hud_style(hud, 19, theme_quiet, ALIGN_CENTER);
    large.max_width = small.max_width = plate.x * 0.92f;
    type_line(hud->type, hud_place(hud, 0.5f, 0.5f, 0, -22), large, headline);
    type_paragraph(hud->type, hud_place(hud, 0.5f, 0.5f, 0, 40), small, detail);
}

static uint32_t seconds_left(const Hud *hud, uint32_t phase_ticks)
{
    uint32_t ticks = phase_ticks - (uint32_t)min_int(hud->standing->phase_ticks, phase_ticks - 1);
    return (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void draw_countdown(const Hud *hud)
{
    char number[16];
    text_format(number, sizeof number, "%u", seconds_left(hud, COUNTDOWN_TICKS));
    const char *hint = hud->status->table->spec.mode->is_sideways
                           ? "You are on the left. Move with the mouse, ↑ ↓ or W S"
                           : "You are at the bottom";
    if (hud->standing->turn != NO_SEAT) {
        hint = "Hold Space to charge the plunger";
    }
    draw_banner(hud, number, theme_text,
                hud->status->seat != NO_SEAT ? hint : "A match is about to start");
}

static void draw_winner(const Hud *hud, const char *detail)
{
    uint32_t winner = hud->standing->winner;
    uint32_t seat = hud->status->seat;
    char headline[NAME_SIZE + 16] = "A draw";
    uint32_t players = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        players += hud->standing->seats[i].occupant != OCCUPANT_NOBODY;
    }
    if (players == 1) {
        text_copy(headline, sizeof headline, "Game over");
    } else if (winner != NO_SEAT && winner == seat) {
        text_copy(headline, sizeof headline, "You win");
    } else if (winner != NO_SEAT) {
        text_format(headline, sizeof headline, "%s wins", hud_name(hud, winner));
    }
    draw_banner(hud, headline, theme_seat(winner), detail);
}

static void draw_result(const Hud *hud)
{
    const ClientStatus *status = hud->status;
    char detail[160] = "The server is about to stop";
    if (status->roster.state == ROOM_OPEN) {
        text_format(detail, sizeof detail, "Rematch in %u", seconds_left(hud, RESULT_TICKS));
    }
    if (status->roster.state == ROOM_OPEN && status->seat != NO_SEAT) {
        text_append(detail, sizeof detail, " · %s",
                    hud->standing->seats[status->seat].ready ? "waiting for your rival"
                                                             : "Space or click when ready");
    }
    draw_winner(hud, detail);
    type_line(hud->type, hud_place(hud, 0.5f, 0.5f, 0, 66),
              hud_style(hud, 15, color_faded(theme_quiet, 0.8f), ALIGN_CENTER),
              status->is_result_saved ? "Result saved · F5 to keep the replay"
                                      : "F5 to keep the replay");
}

void hud_draw_outcome(const Hud *hud)
{
    if (hud->standing->phase == PHASE_RESULT) {
        draw_winner(hud, "Space to watch again");
    }
}

/* With no plate, since the players need to see where the balls are. */
static void draw_interruption(const Hud *hud)
{
    char number[16];
    text_format(number, sizeof number, "%u",
                (hud->standing->pause_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    type_line(hud->type, hud_place(hud, 0.5f, 0.5f, 0, 0),
              hud_style(hud, 140, color_faded(theme_text, 0.6f), ALIGN_CENTER), number);
}

static void draw_news(const Hud *hud, Color color, const char *text)
{
    Style style = hud_style(hud, 18, color, ALIGN_CENTER);
    style.max_width = 780 * hud->camera->unit;
    type_line(hud->type, hud_place(hud, 0.5f, 1, 0, 27), style, text);
}

static void draw_footer(const Hud *hud)
{
    uint32_t seat = hud->status->seat;
    bool is_away = seat != NO_SEAT && hud->standing->seats[seat].occupant == OCCUPANT_STAND_IN;
    bool is_running = hud->status->phase == CLIENT_RUNNING;
    if (is_running && hud->standing->pause_ticks > 0) {
        draw_news(hud, theme_text, "The server was held up. Play goes on from where it stopped");
    } else if (is_running && is_away && hud->status->roster.state == ROOM_OPEN) {
        draw_news(hud, theme_alarm,
                  "Your moves are not reaching the server, so a bot plays for you");
    } else if (hud->news != NULL) {
        draw_news(hud, hud->news_color, hud->news);
    } else {
        draw_status_line(hud);
    }
}

void hud_draw(const Hud *hud)
{
    draw_footer(hud);
    if (hud->is_paused) {
        draw_banner(hud, "Paused", theme_text, "P to play on");
    } else if (hud->status->awaits_restart) {
        draw_banner(hud, "Server stopped", theme_alarm,
                    "The match goes on if it is back in 10 minutes · Esc to quit");
    } else if (hud->status->phase == CLIENT_RESUMING) {
        draw_banner(hud, "Reconnecting", theme_alarm,
                    hud->status->seat != NO_SEAT
                        ? "A bot keeps your seat and score for a minute · Esc to quit"
                        : "The server cannot be reached · Esc to quit");
    } else if (hud->status->roster.state == ROOM_RESTORED) {
        draw_banner(hud, "Paused", theme_text, "The match goes on when a player is back");
    } else if (hud->status->roster.state == ROOM_DRAINED && hud->standing->phase != PHASE_RESULT) {
        draw_banner(hud, "Paused", theme_text, "The server is about to stop");
    } else if (hud->standing->pause_ticks > 0) {
        draw_interruption(hud);
    } else if (hud->standing->phase == PHASE_COUNTDOWN) {
        draw_countdown(hud);
    } else if (hud->standing->phase == PHASE_RESULT) {
        draw_result(hud);
    }
}

void hud_draw_message(Canvas *canvas, Type *type, const Message *message)
{
    float unit = camera_unit(canvas->size);
    float width = 720 * unit;
    PhysVec at = {canvas->size.x / 2, canvas->size.y * 0.38f};
    type_line(type, at, (Style){44 * unit, message->color, ALIGN_CENTER, width}, message->title);

    /* Errors are phrases, made for a terminal. */
    Error sentence;
    text_copy(sentence.text, sizeof sentence.text, message->text);
    sentence.text[0] = (char)SDL_toupper((unsigned char)sentence.text[0]);
    at.y += 70 * unit;
    at.y = type_paragraph(type, at, (Style){20 * unit, theme_text, ALIGN_CENTER, width},
                          sentence.text);
    at.y += 30 * unit;
    type_line(type, at, (Style){17 * unit, theme_quiet, ALIGN_CENTER, width}, message->keys);
}
