/* The server's data folder: its lock, its key and its archive. */
#pragma once

#include "server/daemon/settings.h"
#include "server/storage/archive.h"

typedef struct DataFolder {
    Path path, database, replays;
    int lock;         /* a descriptor, or -1 */
    Archive *archive; /* NULL with `--data-dir none` */
} DataFolder;

/* Locks the folder at `path` against servers, until it is closed or the process ends. On failure it
 * sets errno, to EWOULDBLOCK if the folder is in use. */
bool data_folder_try_lock(DataFolder *folder);

/* Opens the folder, and sets the configuration's key and storage hooks. Close the folder even if
 * this fails. */
bool data_folder_open(DataFolder *folder, const Settings *settings, ServerConfig *config,
                      ArchiveListener listener, Error *error);

/* Call it only after the server has been freed. */
void data_folder_close(DataFolder *folder);
