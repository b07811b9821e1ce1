#include "tests/sim/vault.h"

#include "base/memory.h"

static void forget(void *context, uint64_t room_id)
{
    Vault *vault = context;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < vault->room_count; i++) {
        if (vault->is_deaf || vault->rooms[i]->checkpoint.room_id != room_id) {
            vault->rooms[kept++] = vault->rooms[i];
        } else {
            free(vault->rooms[i]);
        }
    }
    vault->room_count = kept;
}

static void save(void *context, SavedRoom *room)
{
    Vault *vault = context;
    if (vault->is_deaf) {
        free(room);
        return;
    }
    forget(vault, room->checkpoint.room_id);
    vault->rooms = must_grow(vault->rooms, vault->room_count, sizeof(SavedRoom *));
    vault->rooms[vault->room_count++] = room;
    vault->results += room->occasion == OCCASION_RESULT;
}

Keeper vault_keeper(Vault *vault)
{
    return (Keeper){vault, true, .save = save, .forget = forget};
}

/* The latest first. Restoring one may forget it, which moves only those after it. */
bool vault_restore(const Vault *vault, Server *server, Error *error)
{
    bool is_restored = true;
    for (uint32_t i = vault->room_count; is_restored && i-- > 0;) {
        const SavedRoom *room = vault->rooms[i];
        is_restored = server_restore_room(server, &room->checkpoint, room->table,
                                          (Bytes){room->world, room->world_size}, error);
    }
    return is_restored;
}

void vault_clear(Vault *vault)
{
    while (vault->room_count > 0) {
        free(vault->rooms[--vault->room_count]);
    }
    free(vault->rooms);
    vault->rooms = NULL;
}
