/* Tells a pinball player what to shoot next. On other tables it draws nothing. */
#pragma once

#include "client/app/draw/hud.h"

typedef struct Guidance {
    char title[TITLE_SIZE + 24]; /* the mission, or what comes before it */
    char hint[HINT_SIZE + 24];
    char note[HINT_SIZE + 24]; /* may be empty */
    uint32_t count, times;     /* of the step's hits */
} Guidance;

Guidance guidance_for(const Hud *hud);

/* Beside the table, from `corner` down. That is in pixels, and the width in page units. */
void mission_panel_draw(const Hud *hud, PhysVec corner, float width);

/* In MISSION_LINE_HEIGHT, under `top` and centred on it. */
void mission_line_draw(const Hud *hud, PhysVec top);
