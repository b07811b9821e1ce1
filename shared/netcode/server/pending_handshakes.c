#include "netcode/server/pending_handshakes.h"

#include "netcode/server/limited_address.h"
#include "proto/common/allocator.h"

#include <sodium.h>

/* Beyond this many, a hello pushes out the oldest. Making so many takes the server longer than a
 * client needs to finish. */
enum { MAX_PENDING = 8192 };

static void release(PendingHandshakes *pending, PendingHandshake **link)
{
    PendingHandshake *entry = *link;
    *link = entry->older;
    sodium_memzero(entry, sizeof *entry);
    allocator_release(pending->allocator, entry);
}

static bool is_repeat(const PendingHandshake *entry, NetAddress from, const Hello *hello)
{
    return net_address_equal(entry->address, from) &&
           memcmp(entry->handshake.remote_ephemeral.bytes, hello->message, HELLO_MESSAGE_SIZE) == 0;
}

static HelloResult add(PendingHandshakes *pending, const NetKeyPair *own_key, NetAddress from,
                       const Hello *hello, int64_t now_us)
{
    PendingHandshake *entry = allocator_take(pending->allocator, 1, sizeof *entry);
    if (entry == NULL) {
        return HELLO_OVER_LIMIT;
    }
    uint64_t number = pending->next_number++;
    *entry = (PendingHandshake){pending->newest, from, now_us, number, {(uint32_t)number}};
    pending->newest = entry;
    if (!hello_answer(&entry->handshake, own_key, hello, &entry->reply)) {
        entry->handshake = (Handshake){0}; /* it stays, and counts against its address */
        return HELLO_WEAK_KEY;
    }
    return HELLO_ANSWERED;
}

HelloResult pending_handshakes_answer(PendingHandshakes *pending, const NetKeyPair *own_key,
                                      NetAddress from, const Hello *hello, int64_t now_us,
                                      HelloReply *reply)
{
    NetAddress network = limited_address(from);
    uint32_t count = 0;
    uint32_t neighbours = 0;
    PendingHandshake *oldest = NULL;
    for (PendingHandshake *entry = pending->newest; entry != NULL; entry = entry->older) {
        if (entry->handshake.messages_done > 0 && is_repeat(entry, from, hello)) {
            *reply = entry->reply;
            return HELLO_ANSWERED;
        }
        count++;
        neighbours += net_address_equal(limited_address(entry->address), network);
        oldest = entry;
    }
    if (neighbours >= pending->most_per_address) {
        return HELLO_OVER_LIMIT;
    }
    if (count >= MAX_PENDING) {
        pending_handshakes_remove(pending, oldest);
    }
    HelloResult result = add(pending, own_key, from, hello, now_us);
    if (result == HELLO_ANSWERED) {
        *reply = pending->newest->reply;
    }
    return result;
}

PendingHandshake *pending_handshakes_find(const PendingHandshakes *pending, NetAddress from,
                                          uint32_t number)
{
    PendingHandshake *entry = pending->newest;
    while (entry != NULL && (entry->reply.number != number || entry->handshake.messages_done == 0 ||
                             !net_address_equal(entry->address, from))) {
        entry = entry->older;
    }
    return entry;
}

void pending_handshakes_remove(PendingHandshakes *pending, PendingHandshake *entry)
{
    PendingHandshake **link = &pending->newest;
    while (*link != entry) {
        link = &(*link)->older;
    }
    release(pending, link);
}

void pending_handshakes_expire(PendingHandshakes *pending, int64_t before_us)
{
    for (PendingHandshake **link = &pending->newest; *link != NULL;) {
        if ((*link)->answered_us < before_us) {
            release(pending, link);
        } else {
            link = &(*link)->older;
        }
    }
}
