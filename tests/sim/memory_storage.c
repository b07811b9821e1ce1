#include "tests/sim/memory_storage.h"

#include "base/memory.h"

static void forget(void *context, uint64_t room_id)
{
    MemoryStorage *storage = context;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < storage->room_count; i++) {
        if (storage->is_deaf || storage->rooms[i]->checkpoint.room_id != room_id) {
            storage->rooms[kept++] = storage->rooms[i];
        } else {
            free(storage->rooms[i]);
        }
    }
    storage->room_count = kept;
}

static void save(void *context, SavedRoom *room)
{
    MemoryStorage *storage = context;
    if (storage->is_deaf) {
        free(room);
        return;
    }
    if (storage->watch != NULL) {
        storage->watch(storage->context, room);
    }
    storage->result = room->result != NULL ? *room->result : storage->result;
    forget(storage, room->checkpoint.room_id);
    storage->rooms = must_grow(storage->rooms, storage->room_count, sizeof(SavedRoom *));
    storage->rooms[storage->room_count++] = room;
    storage->results += room->cause == SAVE_RESULT;
}

static void audit(void *context, const AuditEntry *entry)
{
    const MemoryStorage *storage = context;
    if (entry->kind == AUDIT_JOIN && storage->watch_join != NULL) {
        storage->watch_join(storage->context, &entry->key);
    }
}

StorageHooks memory_storage_hooks(MemoryStorage *storage)
{
    return (StorageHooks){storage, true, .save = save, .forget = forget, .audit = audit};
}

/* The latest first. Restoring one may store or forget it, which moves only those after it. */
bool memory_storage_restore(const MemoryStorage *storage, Server *server, Error *error)
{
    bool is_restored = true;
    for (uint32_t i = storage->room_count; is_restored && i-- > 0;) {
        is_restored = server_restore_room(server, storage->rooms[i], error);
    }
    return is_restored;
}

void memory_storage_clear(MemoryStorage *storage)
{
    while (storage->room_count > 0) {
        free(storage->rooms[--storage->room_count]);
    }
    free(storage->rooms);
    storage->rooms = NULL;
}
