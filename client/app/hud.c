#include "client/app/hud.h"

#include "client/app/theme.h"
#include "game/match.h"

enum { SLOW_PING_MS = 250 };

static const char *name_of(const Hud *hud, uint32_t seat)
{
    const char *name = hud->status->roster.names[seat];
    return name[0] != '\0' ? name : "Bot";
}

/* A place on the table in the window, from (0, 0) at its top left to (1, 1). */
static PhysVec place(const Hud *hud, float x, float y)
{
    const Camera *camera = hud->camera;
    return phys_add(camera->corner, phys_vec(camera->size.x * x, camera->size.y * y));
}

static PhysVec shifted(const Hud *hud, PhysVec at, float x_units, float y_units)
{
    return phys_add_scaled(at, phys_vec(x_units, y_units), hud->camera->unit);
}

static Style style(const Hud *hud, float size_units, Color color, Align align)
{
    return (Style){size_units * hud->camera->unit, color, align, hud->camera->size.x * 0.9f};
}

static bool is_on_left(const Hud *hud, uint32_t seat)
{
    return (seat == 0) != hud->camera->is_mirrored;
}

void hud_draw_scores(const Hud *hud)
{
    for (uint32_t seat = 0; seat < hud->status->table->spec.seat_count; seat++) {
        char score[16];
        text_format(score, sizeof score, "%u", hud->standing->seats[seat].score);
        type_line(hud->type, place(hud, is_on_left(hud, seat) ? 0.38f : 0.62f, 0.13f),
                  style(hud, 92, color_faded(theme_seat(seat), 0.75f), ALIGN_CENTER), score);
    }
}

static void draw_name(const Hud *hud, uint32_t seat)
{
    bool on_left = is_on_left(hud, seat);
    Align align = on_left ? ALIGN_LEFT : ALIGN_RIGHT;
    PhysVec at = shifted(hud, place(hud, on_left ? 0 : 1, 0), 0, -34);
    Style name_style = style(hud, 26, theme_seat(seat), align);
    name_style.max_width = hud->camera->size.x * 0.34f;
    float width = type_line(hud->type, at, name_style, name_of(hud, seat));

    char note[48] = "";
    uint32_t wins = hud->standing->seats[seat].wins;
    if (seat == hud->status->seat) {
        text_copy(note, sizeof note, wins > 0 ? "you · " : "you");
    }
    if (wins > 0) {
        text_append(note, sizeof note, "%u %s", wins, wins == 1 ? "win" : "wins");
    }
    at.x += on_left ? width : -width;
    type_line(hud->type, shifted(hud, at, on_left ? 12 : -12, 3),
              style(hud, 16, theme_quiet, align), note);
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
    if (roster->queue_place > 0) {
        text_append(out, size, " · you are number %u in the queue", roster->queue_place);
    } else if (status->seat == NO_SEAT) {
        text_append(out, size, " · you are watching");
    } else if (roster->names[1 - status->seat][0] == '\0') {
        text_append(out, size, " · a bot plays until someone joins");
    } else if (roster->spectators > 0) {
        text_append(out, size, " · %u watching", roster->spectators);
    }
}

static void draw_status_line(const Hud *hud)
{
    char text[256];
    describe_room(hud, text, sizeof text);
    Style left = style(hud, 16, theme_quiet, ALIGN_LEFT);
    left.max_width = hud->camera->size.x * 0.8f;
    type_line(hud->type, shifted(hud, place(hud, 0, 1), 0, 27), left, text);
    if (!hud->is_offline) {
        uint32_t ping = hud->status->rtt_ms;
        text_format(text, sizeof text, "ping %u ms", ping);
        type_line(hud->type, shifted(hud, place(hud, 1, 1), 0, 27),
                  style(hud, 16, ping < SLOW_PING_MS ? theme_quiet : theme_alarm, ALIGN_RIGHT),
                  text);
    }
}

/* A headline and a line below it, on a plate that hides the centre line. */
static void draw_banner(const Hud *hud, const char *headline, Color color, const char *detail)
{
    PhysVec center = place(hud, 0.5f, 0.5f);
    PhysVec plate = {hud->camera->size.x * 0.72f, 170 * hud->camera->unit};
    canvas_rect(hud->canvas, phys_add_scaled(center, plate, -0.5f), plate,
                color_faded(theme_night, 0.9f));
    Style large = style(hud, 68, color, ALIGN_CENTER);
    Style small = style(hud, 19, theme_quiet, ALIGN_CENTER);
    large.max_width = small.max_width = plate.x * 0.92f;
    type_line(hud->type, shifted(hud, center, 0, -22), large, headline);
    type_line(hud->type, shifted(hud, center, 0, 48), small, detail);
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
    draw_banner(hud, number, theme_text,
                hud->status->seat != NO_SEAT
                    ? "You are on the left. Move with the mouse, ↑ ↓ or W S"
                    : "A match is about to start");
}

static void draw_result(const Hud *hud)
{
    uint32_t winner = hud->standing->winner;
    uint32_t seat = hud->status->seat;
    char headline[NAME_SIZE + 16] = "A draw";
    if (winner != NO_SEAT && winner == seat) {
        text_copy(headline, sizeof headline, "You win");
    } else if (winner != NO_SEAT) {
        text_format(headline, sizeof headline, "%s wins", name_of(hud, winner));
    }
    char detail[128];
    text_format(detail, sizeof detail, "Rematch in %u", seconds_left(hud, RESULT_TICKS));
    if (seat != NO_SEAT) {
        text_append(detail, sizeof detail, " · %s",
                    hud->standing->seats[seat].ready ? "waiting for your rival"
                                                     : "Space or click when ready");
    }
    draw_banner(hud, headline, theme_seat(winner), detail);
}

void hud_draw(const Hud *hud)
{
    for (uint32_t seat = 0; seat < hud->status->table->spec.seat_count; seat++) {
        draw_name(hud, seat);
    }
    draw_status_line(hud);
    if (hud->is_paused) {
        draw_banner(hud, "Paused", theme_text, "P to play on");
    } else if (hud->standing->phase == PHASE_COUNTDOWN) {
        draw_countdown(hud);
    } else if (hud->standing->phase == PHASE_RESULT) {
        draw_result(hud);
    }
}

void hud_draw_notice(Canvas *canvas, Type *type, const Notice *notice)
{
    float unit = camera_unit(canvas->size);
    float width = 720 * unit;
    PhysVec at = {canvas->size.x / 2, canvas->size.y * 0.38f};
    type_line(type, at, (Style){44 * unit, notice->color, ALIGN_CENTER, width}, notice->title);

    /* Errors are phrases, made for a terminal. */
    Error sentence;
    text_copy(sentence.text, sizeof sentence.text, notice->text);
    sentence.text[0] = (char)SDL_toupper((unsigned char)sentence.text[0]);
    at.y += 70 * unit;
    at.y = type_paragraph(type, at, (Style){20 * unit, theme_text, ALIGN_CENTER, width},
                          sentence.text);
    at.y += 30 * unit;
    type_line(type, at, (Style){17 * unit, theme_quiet, ALIGN_CENTER, width}, notice->keys);
}
