/* Draws a table as SVG, with where a survey's balls went and drained. */
#pragma once

#include "tables/survey.h"

#include <stdio.h>

void picture_write(FILE *file, const Table *table, const Survey *survey);
