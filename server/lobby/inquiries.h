/* Answers clients that join nothing and only ask for the boards or a replay. Storage finds the
 * answer on a thread of its own, while the client's join is left undecided. */
#pragma once

#include "server/lobby/storage_hooks.h"

enum { MAX_INQUIRIES = 32 };

typedef struct Inquiry {
    uint64_t id; /* 0 for a free entry */
    NetAddress address;
    int64_t polled_us;
    bool is_answered;
    StorageAnswer answer;
    size_t sent_bytes;
    bool is_sent;
} Inquiry;

/* Zeros are an empty list. */
typedef struct Inquiries {
    Inquiry entries[MAX_INQUIRIES];
    uint64_t last_id;
} Inquiries;

/* Call it each time that the join is to be decided. It sends the next part of the answer. */
void inquiries_serve(Inquiries *inquiries, const StorageHooks *storage, NetJoin *join,
                     const Question *question, int64_t now_us);

/* Takes over the answer's data. */
void inquiries_take_answer(Inquiries *inquiries, const StorageAnswer *answer);

/* Forgets those whose clients have gone by that time. */
void inquiries_expire(Inquiries *inquiries, int64_t now_us);
