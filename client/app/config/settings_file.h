/* The settings in an INI file that its owner may also edit. */
#pragma once

#include "client/app/config/settings.h"

/* A bad line is logged and passed over, and the error is about the first. With no file, or one that
 * cannot be read, the settings are the defaults. */
bool settings_load(PlayerSettings *settings, const char *path, Error *error);

/* Rewrites only the lines of those that differ from `before`. So comments, bad lines and another
 * window's changes all stay. A crash leaves the old file or the new one. */
bool settings_save(const PlayerSettings *settings, const PlayerSettings *before, const char *path,
                   Error *error);

bool settings_differ(const PlayerSettings *a, const PlayerSettings *b);
