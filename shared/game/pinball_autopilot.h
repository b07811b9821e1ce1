/* Mode.autopilot for the modes that are played with flippers and plungers. */
#pragma once

#include "game/autopilot.h"

void pinball_autopilot(Autopilot *pilot, const Element *element, const AutopilotSight *sight);
