/* Draws each kind of part that a table can have. */
#pragma once

#include "client/app/draw/scene.h"

Color part_color(const Scene *scene, const Element *element);

void parts_draw(const Scene *scene);
