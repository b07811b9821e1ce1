/* Mode.autopilot for the modes that are played with paddles. */
#pragma once

#include "game/autopilot.h"

void paddle_autopilot(Autopilot *pilot, const Element *paddle, const AutopilotSight *sight);
