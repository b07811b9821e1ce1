/* The words over and under a match: the countdown, the result, the room and the ping. */
#pragma once

#include "client/app/camera.h"
#include "client/app/type.h"
#include "client/core/client.h"

typedef struct Hud {
    Canvas *canvas;
    Type *type;
    const Camera *camera;
    const ClientStatus *status;
    const Standing *standing;
    bool is_offline;
    bool is_paused;
    const char *news; /* to show instead of the status line, or NULL */
    Color news_color;
} Hud;

const char *hud_name(const Hud *hud, uint32_t seat);

/* A place on the table in the window, from (0, 0) at its top left to (1, 1), moved by some units.
 */
PhysVec hud_place(const Hud *hud, float x, float y, float x_units, float y_units);

Style hud_style(const Hud *hud, float size_units, Color color, Align align);

void hud_draw(const Hud *hud);

/* For a replay: only who won, once the match is over. */
void hud_draw_outcome(const Hud *hud);

/* A screen with no match. */
typedef struct Message {
    const char *title;
    Color color;
    const char *text;
    const char *keys;
} Message;

void hud_draw_message(Canvas *canvas, Type *type, const Message *message);
