/* The visual effects of hits and goals: sparks, shock waves, screen shake and a tint. */
#pragma once

#include "client/app/draw/scene.h"

/* The table's current offset from screen shake, in pixels. */
PhysVec effects_shake(const Scene *scene);

/* The latest scorer's colour, with an alpha that fades after the goal. */
Color effects_tint(const Scene *scene);

void effects_draw(const Scene *scene);
