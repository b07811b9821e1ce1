/* Copies a data folder, which a server may be using, to one that a server can start from. */
#pragma once

#include "base/text.h"

typedef struct BackupReport {
    uint64_t database_bytes;
    uint32_t replays;
} BackupReport;

/* The target must be missing or empty, and is left so on failure. It lowers the process's priority,
 * so that a server's ticks come first. */
bool backup_make(const char *source, const char *target, BackupReport *report, Error *error);

/* Fails for a folder in which a backup was cut short. */
bool backup_check_finished(const char *folder, Error *error);
