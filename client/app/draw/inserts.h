/* Draws what is painted on a table's floor or lit from under it: arrows, labels and decoration. */
#pragma once

#include "client/app/draw/scene.h"

void inserts_draw(const Scene *scene);
