/* A keeper in memory, which stores at once and never fails. */
#pragma once

#include "server/core/server.h"

/* Zero is empty. */
typedef struct Vault {
    bool is_deaf; /* as to a server that has crashed */
    SavedRoom **rooms;
    uint32_t room_count;
    uint32_t results;
} Vault;

Keeper vault_keeper(Vault *vault);

/* False if the server refuses a room. */
bool vault_restore(const Vault *vault, Server *server, Error *error);

void vault_clear(Vault *vault);
