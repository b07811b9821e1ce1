/* Storage in memory, which stores at once and never fails. */
#pragma once

#include "server/lobby/server.h"

/* Zero is empty. */
typedef struct MemoryStorage {
    bool is_deaf; /* as to a server that has crashed */
    SavedRoom **rooms;
    uint32_t room_count;
    uint32_t results;
    MatchResult result;                                  /* the latest */
    void (*watch)(void *context, const SavedRoom *room); /* sees all that is stored; or NULL */
    void (*watch_join)(void *context, const NetFingerprint *key); /* resumes too; or NULL */
    void *context;
} MemoryStorage;

StorageHooks memory_storage_hooks(MemoryStorage *storage);

/* False if the server refuses a room. */
bool memory_storage_restore(const MemoryStorage *storage, Server *server, Error *error);

void memory_storage_clear(MemoryStorage *storage);
