/* What a game server has for its front, kept until the front has it. A result is sent again and
 * again until its receipt comes, and the front stores each match once. */
#pragma once

#include "server/fleet/message_list.h"
#include "server/lobby/config.h"

/* Some hours of a full server's. Beyond these the oldest is dropped. */
enum { MAX_OUTBOX_RESULTS = 50000, MAX_OUTBOX_EVENTS = 20000 };

typedef struct OutboxItem {
    struct OutboxItem *next;
    int64_t made_us;
    int64_t due_us; /* of a result: when to send it, or to send it again */
    ToFront message;
} OutboxItem;

typedef struct OutboxQueue {
    OutboxItem *first, *last; /* owned */
    uint32_t count;
} OutboxQueue;

/* Zeros are empty. */
typedef struct Outbox {
    OutboxQueue results, events;
    uint64_t last_event; /* the number of the latest */
    uint64_t dropped;
} Outbox;

void outbox_clear(Outbox *outbox);

/* `replay` is its file's name, or empty. */
void outbox_add_result(Outbox *outbox, const SavedRoom *room, const char *replay, int64_t now_us);
void outbox_add_audit(Outbox *outbox, const AuditEntry *entry, int64_t now_us);
void outbox_add_sanction(Outbox *outbox, const SanctionRequest *request, int64_t now_us);

/* Adds the oldest events to a report. */
void outbox_write_events(const Outbox *outbox, MessageList *report, int64_t now_us);
void outbox_remove_events(Outbox *outbox, uint64_t last_number);

/* Copies the oldest result that is due, which is then not due for some seconds. False if none is.
 */
bool outbox_take_due_result(Outbox *outbox, int64_t now_us, ResultReport *result);

/* After a report that may not have arrived. */
void outbox_make_results_due(Outbox *outbox);

/* Sets `outcome` if the result was there. */
void outbox_remove_result(Outbox *outbox, uint64_t room_id, uint32_t match_number,
                          Outcome *outcome);

static inline bool outbox_is_empty(const Outbox *outbox)
{
    return outbox->results.count + outbox->events.count == 0;
}
