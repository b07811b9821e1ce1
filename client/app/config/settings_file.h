/* Loads and saves the settings as an INI file, which the player may also edit by hand. */
#pragma once

#include "client/app/config/settings.h"

/* Bad lines are logged and skipped, and the error describes the first. If the file is missing or
 * unreadable, the settings are the defaults. */
bool settings_load(PlayerSettings *settings, const char *path, Error *error);

/* Rewrites only the lines of settings that differ from `before`, so comments, bad lines and another
 * window's changes are kept. A crash leaves either the old file or the new one. */
bool settings_save(const PlayerSettings *settings, const PlayerSettings *before, const char *path,
                   Error *error);

bool settings_differ(const PlayerSettings *a, const PlayerSettings *b);
