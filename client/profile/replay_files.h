/* The replays in a profile: those that the player has kept, and those of their recent matches,
 * which are kept without asking and give way to newer ones. */
#pragma once

#include "base/bytes.h"
#include "client/profile/profile.h"

enum { MAX_RECENT_REPLAYS = 20, MAX_RECENT_BYTES = 16 * 1024 * 1024 };

typedef struct ReplayFileName {
    char name[256];
    bool is_recent;
} ReplayFileName;

/* The latest first, for the caller to free. NULL if there are none. */
ReplayFileName *replay_files_list(const Profile *profile, uint32_t *count);

bool replay_files_path(const Profile *profile, const ReplayFileName *file, Path *path,
                       Error *error);

/* Writes a new file of the kind that `file->is_recent` says, and sets its name. */
bool replay_files_add(const Profile *profile, Bytes contents, const char *mode,
                      ReplayFileName *file, Error *error);

/* Makes a recent replay a kept one, and updates `file`. */
bool replay_files_keep(const Profile *profile, ReplayFileName *file, Error *error);
