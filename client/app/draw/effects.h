/* What makes a hit or a goal felt: sparks, shock waves, a jolt and a wash of colour. */
#pragma once

#include "client/app/draw/scene.h"

/* How far a goal has knocked the table just now, in pixels. */
PhysVec effects_shake(const Scene *scene);

/* The latest scorer's colour, as opaque as their goal is fresh. */
Color effects_tint(const Scene *scene);

void effects_draw(const Scene *scene);
