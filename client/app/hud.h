/* The words and numbers around a match: names, scores, the countdown, the result, the ping. */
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
} Hud;

/* Goes under the ball. */
void hud_draw_scores(const Hud *hud);

void hud_draw(const Hud *hud);

/* A screen with no match. */
typedef struct Notice {
    const char *title;
    Color color;
    const char *text;
    const char *keys;
} Notice;

void hud_draw_notice(Canvas *canvas, Type *type, const Notice *notice);
