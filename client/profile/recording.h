/* A client's replays on disk: the file of `--record`, and matches saved to the profile. */
#pragma once

#include "client/online/client.h"
#include "client/profile/profile.h"
#include "replay/recorder.h"

#include <stdio.h>

/* Zero may be closed. */
typedef struct Recording {
    Recorder recorder;
    const char *path; /* borrowed, or NULL */
    FILE *file;
    int cause; /* the errno of the first write that failed, or 0 */
} Recording;

/* With no path it keeps only the latest match. */
bool recording_open(Recording *recording, const char *path, const Catalog *catalog, Error *error);

/* As from ClientObserver.verified. */
void recording_add(Recording *recording, const ClientStatus *status, const World *before,
                   const TickInputs *inputs, uint64_t hash);

/* Writes the latest match to a new file in the profile. */
bool recording_save_match(Recording *recording, const Profile *profile, Path *path, Error *error);

/* False if the file could not be written whole. */
bool recording_close(Recording *recording, Error *error);
