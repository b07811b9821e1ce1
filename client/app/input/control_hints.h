/* Builds the hints that tell a player their controls. */
#pragma once

#include "client/app/input/controls.h"

/* Hints for the controls that the seat has on this table. The gamepad comes first if it was used
 * last, and after a touch there are only the gestures. */
ControlHints control_hints_for(const Controls *controls, const Camera *camera, const Table *table,
                               uint32_t seat, bool can_nudge);
