/* Draws what is painted on a table's floor or lit from under it: arrows, labels and decoration. */
#pragma once

#include "client/app/draw/scene.h"

void inserts_draw(const Scene *scene);

/* From 0 to 1: how brightly something with these shots is lit just now. It pulses, unless motion is
 * reduced. */
float shot_light(const Scene *scene, uint32_t shots);
