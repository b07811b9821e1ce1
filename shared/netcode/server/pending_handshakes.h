/* The handshakes whose hello has been answered, and whose connection has not yet finished them. */
#pragma once

#include "proto/hello.h"

typedef struct PendingHandshake {
    struct PendingHandshake *older;
    NetAddress address;
    int64_t answered_us;
    uint64_t number; /* in order of answering; the reply has its low bits */
    HelloReply reply;
    Handshake handshake;
} PendingHandshake;

/* Set the first two members, and the rest to zeros. */
typedef struct PendingHandshakes {
    const NetAllocator *allocator;
    uint32_t most_per_address;
    uint64_t next_number;
    PendingHandshake *newest; /* owned */
} PendingHandshakes;

typedef enum HelloResult {
    HELLO_ANSWERED,
    HELLO_OVER_LIMIT, /* of its address, or of memory */
    HELLO_WEAK_KEY,
} HelloResult;

/* Gives the reply to a hello whose cookie is good. A repeated hello gets the same reply, and costs
 * no key agreement. */
HelloResult pending_handshakes_answer(PendingHandshakes *pending, const NetKeyPair *own_key,
                                      NetAddress from, const Hello *hello, int64_t now_us,
                                      HelloReply *reply);

/* NULL if there is none of this number from this address. */
PendingHandshake *pending_handshakes_find(const PendingHandshakes *pending, NetAddress from,
                                          uint32_t number);

void pending_handshakes_remove(PendingHandshakes *pending, PendingHandshake *entry);

/* Removes those that were answered before this time. */
void pending_handshakes_expire(PendingHandshakes *pending, int64_t before_us);
