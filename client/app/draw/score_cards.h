/* The scores on a compact layout: a small card for each player, above the table on a tall layout
 * and on both sides of it on a short one. */
#pragma once

#include "client/app/draw/hud.h"

void score_cards_draw(const Hud *hud);
