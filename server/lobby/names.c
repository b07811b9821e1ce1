#include "server/lobby/names.h"

#include "base/lookalike.h"
#include "base/memory.h"
#include "base/scalar.h"

static bool contains(const uint64_t *hashes, size_t count, uint64_t hash)
{
    for (size_t i = 0; i < count; i++) {
        if (hashes[i] == hash) {
            return true;
        }
    }
    return false;
}

void room_choose_name(const Room *room, const NetPublicKey *asker, const char *wanted,
                      char name[NAME_SIZE])
{
    static const char *const reserved[] = {"Server", "Bot"};
    uint64_t *taken = must_allocate(COUNT_OF(reserved) + room->member_count, sizeof *taken);
    size_t count = 0;
    for (; count < COUNT_OF(reserved); count++) {
        taken[count] = lookalike_hash(reserved[count]);
    }
    for (const Member *member = room->members; member != NULL; member = member->next) {
        NetPublicKey key = net_member_info(member->net).key;
        if (memcmp(&key, asker, sizeof key) != 0) {
            taken[count++] = lookalike_hash(member->name);
        }
    }
    text_copy(name, NAME_SIZE, wanted);
    for (int number = 2; contains(taken, count, lookalike_hash(name)); number++) {
        char suffix[16];
        text_format(suffix, sizeof suffix, " (%d)", number);
        text_clean(name, NAME_SIZE - strlen(suffix), wanted, MAX_NAME_CHARACTERS - strlen(suffix));
        text_append(name, NAME_SIZE, "%s", suffix);
    }
    free(taken);
}
