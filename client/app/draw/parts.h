/* Draws each kind of part that a table can have. */
#pragma once

#include "client/app/draw/scene.h"

Color part_color(const Scene *scene, const Element *element);

void parts_draw(const Scene *scene);

/* From 0 to 1: the brightness just now of what is lit. It is steady if motion is reduced. */
float light_pulse(const Scene *scene);

/* That brightness if one of these shots is lit, and otherwise 0. */
float shot_light(const Scene *scene, uint32_t shots);
