/* A client's replays on disk: the file of `--record`, and matches saved to the profile. */
#pragma once

#include "client/online/client.h"
#include "client/profile/replay_files.h"
#include "replay/recorder.h"

#include <stdio.h>

/* A zeroed Recording can be closed safely. */
typedef struct Recording {
    Recorder recorder;
    const char *path; /* borrowed, or NULL */
    FILE *file;
    int cause; /* the errno of the first write that failed, or 0 */
} Recording;

/* Starts a recording into a new file. With a NULL path, only the latest match is kept, in
 * memory. */
bool recording_open(Recording *recording, const char *path, const Catalog *catalog, Error *error);

/* Adds a verified tick; see recorder_add. */
void recording_add(Recording *recording, const ClientStatus *status, const World *before,
                   const TickInputs *inputs, uint64_t hash);

/* Writes the latest match to the profile, as replay_files_add does. */
bool recording_save_match(Recording *recording, const Profile *profile, ReplayFileName *file,
                          Error *error);

/* False if the file could not be written whole. */
bool recording_close(Recording *recording, Error *error);
