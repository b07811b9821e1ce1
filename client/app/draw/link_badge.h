/* Draws the quality of a player's link, as signal bars and a few words. */
#pragma once

#include "client/app/draw/hud.h"

/* `at` is the middle of the badge's left or right edge, as `align` says, and `max_width` is in
 * layout units or 0. Draws nothing offline or for a bot. */
void link_badge_draw(const Hud *hud, uint32_t seat, PhysVec at, Align align, float max_width);
