#include "server/fleet/outbox.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/time_units.h"

enum { EVENTS_AT_ONCE = 1000 };

#define RESEND_US (5 * SECOND_US)

/* `before` is NULL to remove the first. */
static void remove_after(OutboxQueue *queue, OutboxItem *before)
{
    OutboxItem **link = before != NULL ? &before->next : &queue->first;
    OutboxItem *item = *link;
    *link = item->next;
    queue->last = queue->last == item ? before : queue->last;
    queue->count--;
    free(item);
}

void outbox_clear(Outbox *outbox)
{
    while (outbox->results.first != NULL) {
        remove_after(&outbox->results, NULL);
    }
    outbox_remove_events(outbox, UINT64_MAX);
}

static ToFront *append(Outbox *outbox, OutboxQueue *queue, uint32_t most, int64_t now_us)
{
    if (queue->count >= most) {
        log_error("the front has been out of reach for too long, so the oldest of %u %s is dropped",
                  most, queue == &outbox->results ? "results" : "visits and lines of chat");
        outbox->dropped++;
        remove_after(queue, NULL);
    }
    OutboxItem *item = must_allocate(1, sizeof *item);
    item->made_us = now_us;
    *(queue->last != NULL ? &queue->last->next : &queue->first) = item;
    queue->last = item;
    queue->count++;
    return &item->message;
}

void outbox_add_result(Outbox *outbox, const SavedRoom *room, const char *replay, int64_t now_us)
{
    ToFront *message = append(outbox, &outbox->results, MAX_OUTBOX_RESULTS, now_us);
    ResultReport *report = &message->kind.result;
    *report = (ResultReport){.room_id = room->checkpoint.room_id,
                             .is_private = room->checkpoint.is_private,
                             .is_reserved = room->checkpoint.is_reserved,
                             .has_result = true,
                             .result = *room->result};
    text_copy(report->room, sizeof report->room, room->checkpoint.code);
    text_copy(report->replay, sizeof report->replay, replay);
}

static EventReport *add_event(Outbox *outbox, pb_size_t kind, int64_t now_us)
{
    ToFront *message = append(outbox, &outbox->events, MAX_OUTBOX_EVENTS, now_us);
    message->which_kind = ToFront_event_tag;
    message->kind.event = (EventReport){++outbox->last_event, .which_kind = kind};
    return &message->kind.event;
}

void outbox_add_audit(Outbox *outbox, const AuditEntry *entry, int64_t now_us)
{
    AuditReport *report = &add_event(outbox, EventReport_audit_tag, now_us)->kind.audit;
    report->kind = entry->kind;
    text_copy(report->key, sizeof report->key, entry->key.text);
    text_copy(report->name, sizeof report->name, entry->name);
    text_copy(report->address, sizeof report->address,
              entry->address.family != NET_FAMILY_NONE ? net_address_text(entry->address).text
                                                       : "");
    text_copy(report->room, sizeof report->room, entry->room);
    text_copy(report->text, sizeof report->text, entry->text);
}

void outbox_add_sanction(Outbox *outbox, const SanctionRequest *request, int64_t now_us)
{
    SanctionReport *report = &add_event(outbox, EventReport_sanction_tag, now_us)->kind.sanction;
    *report = (SanctionReport){request->kind, .seconds = request->seconds};
    text_copy(report->key, sizeof report->key, request->key.text);
    text_copy(report->name, sizeof report->name, request->name);
    text_copy(report->moderator, sizeof report->moderator, request->moderator.text);
    text_copy(report->moderator_name, sizeof report->moderator_name, request->moderator_name);
}

void outbox_write_events(const Outbox *outbox, MessageList *report, int64_t now_us)
{
    const OutboxItem *item = outbox->events.first;
    for (int i = 0; item != NULL && i < EVENTS_AT_ONCE; i++, item = item->next) {
        ToFront message = item->message;
        message.kind.event.age_s = (now_us - item->made_us) / SECOND_US;
        message_list_add(report, ToFront_fields, &message);
    }
}

void outbox_remove_events(Outbox *outbox, uint64_t last_number)
{
    while (outbox->events.first != NULL &&
           outbox->events.first->message.kind.event.number <= last_number) {
        remove_after(&outbox->events, NULL);
    }
}

bool outbox_take_due_result(Outbox *outbox, int64_t now_us, ResultReport *result)
{
    OutboxItem *item = outbox->results.first;
    while (item != NULL && item->due_us > now_us) {
        item = item->next;
    }
    if (item != NULL) {
        item->due_us = now_us + RESEND_US;
        *result = item->message.kind.result;
        result->age_s = (now_us - item->made_us) / SECOND_US;
    }
    return item != NULL;
}

void outbox_make_results_due(Outbox *outbox)
{
    for (OutboxItem *item = outbox->results.first; item != NULL; item = item->next) {
        item->due_us = 0;
    }
}

void outbox_remove_result(Outbox *outbox, uint64_t room_id, uint32_t match_number, Outcome *outcome)
{
    OutboxItem *before = NULL;
    for (OutboxItem *item = outbox->results.first; item != NULL; before = item, item = item->next) {
        const ResultReport *report = &item->message.kind.result;
        if (report->room_id == room_id && report->result.match_number == match_number) {
            *outcome = report->result.outcome;
            remove_after(&outbox->results, before);
            return;
        }
    }
}
