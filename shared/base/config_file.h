/* An INI file of settings, however it was saved or typed. Sections mean nothing. */
#pragma once

#include "base/text.h"

/* The key is in small letters with hyphens, and the value has lost its quotes. Both are borrowed.
 * `source` names the key, the file and the line, for an error. */
typedef bool ConfigVisitor(void *context, const char *key, const char *value, const char *source,
                           Error *error);

/* Stops at the first line that is bad, or that the visitor refuses. */
bool config_file_read(const char *path, ConfigVisitor *visit, void *context, Error *error);
