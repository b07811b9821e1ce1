/* The CAROM_* environment variables of a command's settings. */
#pragma once

#include "base/text.h"

typedef struct VariableName {
    char text[64];
} VariableName;

VariableName variable_name(const char *setting);

/* Writes a warning for each CAROM_* variable that means nothing, with the setting whose name is
 * nearest, and returns how many there are, up to `most`. A NULL ends `settings`. */
size_t variables_find_unknown(const char *const *settings, Error *warnings, size_t most);
