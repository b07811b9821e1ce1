/* The folder of replays, kept within a quota and an age. One thread uses it at a time. */
#pragma once

#include "base/files.h"
#include "replay/encoder.h"
#include "server/lobby/storage_hooks.h"

/* The age limit spares this many of the newest replays, so that a wrong date cannot clear the
 * folder. */
enum { NEWEST_KEPT = 10 };

enum { REPLAY_NAME_SIZE = 96 };

typedef struct ReplayFolderConfig {
    Path folder;
    uint64_t quota_bytes;
    int64_t max_age_s;   /* 0 for no limit */
    ReplayHeader header; /* what all its replays have in common */
} ReplayFolderConfig;

typedef struct ReplayFolder ReplayFolder;

/* Makes the folder if it is missing. NULL on failure. */
ReplayFolder *replay_folder_open(const ReplayFolderConfig *config, int64_t date_s, Error *error);
void replay_folder_close(ReplayFolder *replays);

/* Adds to a replay, or starts one. A file is never left without its header or with half a chunk,
 * and nothing is written to a disk that is nearly full. */
bool replay_folder_add(ReplayFolder *replays, const ReplayPart *part, int64_t date_s, Error *error);

/* Adds a whole replay from another server, unless it is there already. The name must be plain. */
bool replay_folder_import(ReplayFolder *replays, const char *name, Bytes contents, int64_t date_s,
                          Error *error);

/* For the headers of the replays that start from now on. */
void replay_folder_name_server(ReplayFolder *replays, const char *name);

/* The file name of a recording, or NULL. It is valid until the folder is next pruned or closed. */
const char *replay_folder_name_of(const ReplayFolder *replays, uint64_t recording);

/* A replay that is spared is not pruned, and does not count towards the quota. */
void replay_folder_spare(ReplayFolder *replays, const char *name);
void replay_folder_spare_none(ReplayFolder *replays);

/* Whether a name from outside can only be that of a replay in the folder. */
bool replay_name_is_plain(const char *name);

/* Deletes the oldest replays until the rest are within the limits. A file that cannot be deleted no
 * longer counts towards the quota. */
bool replay_folder_prune(ReplayFolder *replays, int64_t date_s, Error *error);
