/* How good a player's link is, as bars and a few words, for everyone in the room to see. */
#pragma once

#include "client/app/draw/hud.h"

/* `at` is level with its middle, at the end that `align` names. Offline, or for a bot, it draws
 * nothing. */
void link_badge_draw(const Hud *hud, uint32_t seat, PhysVec at, Align align);
