/* Tells a pinball player what to shoot next. On other tables it draws nothing. */
#pragma once

#include "client/app/draw/hud.h"

/* Beside the table, from `corner` down. That is in pixels, and the width in layout units. */
void mission_panel_draw(const Hud *hud, PhysVec corner, float width);

/* In MISSION_LINE_HEIGHT, under `top` and centred on it. */
void mission_line_draw(const Hud *hud, PhysVec top);
