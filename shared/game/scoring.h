/* What a pinball player's hits are worth: the parts' scores and the table's rules. */
#pragma once

#include "game/shooter.h"

uint32_t scoring_multiplier(Shooter shooter);

/* For a hit on anything but a goal or a rising flipper. */
void scoring_hit(Shooter shooter, const Hit *hit, Events *events);

/* Pays the bonus of a turn whose last ball has drained. Returns whether there is one. */
bool scoring_bonus(Shooter shooter, Events *events);
