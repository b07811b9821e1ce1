#include "server/lobby/inquiries.h"

#include "base/time_units.h"
#include "server/lobby/broadcast.h"

#include <stdlib.h>

enum {
    MAX_PER_HOST = 4,
    /* The netcode asks about a waiting join four times a second, which makes this 190 kB/s. */
    PIECES_AT_ONCE = 12,
};

#define GONE_US SECOND_US
#define LONGEST_INQUIRY_US (120 * SECOND_US)

static void forget(Inquiry *inquiry)
{
    free(inquiry->answer.data);
    *inquiry = (Inquiry){0};
}

static Inquiry *find(Inquiries *inquiries, NetAddress address)
{
    for (Inquiry *each = inquiries->entries; each < inquiries->entries + MAX_INQUIRIES; each++) {
        if (each->id != 0 && net_address_equal(each->address, address)) {
            return each;
        }
    }
    return NULL;
}

/* NULL if the server, or the client's host, has as many as it may. */
static Inquiry *find_free(Inquiries *inquiries, NetAddress address)
{
    Inquiry *free_entry = NULL;
    uint32_t of_host = 0;
    for (Inquiry *each = inquiries->entries; each < inquiries->entries + MAX_INQUIRIES; each++) {
        free_entry = each->id == 0 ? each : free_entry;
        of_host += each->id != 0 && net_address_is_in(each->address, address,
                                                      address.family == NET_FAMILY_IPV4 ? 32 : 64);
    }
    return of_host < MAX_PER_HOST ? free_entry : NULL;
}

static void start(Inquiries *inquiries, const StorageHooks *storage, NetJoin *join,
                  const Question *question, int64_t now_us)
{
    Inquiry *inquiry = find_free(inquiries, join->address);
    if (storage->ask == NULL) {
        net_join_refuse(join, NET_ERROR_REFUSED, "this server keeps no results");
    } else if (inquiry == NULL) {
        net_join_refuse(join, NET_ERROR_FULL, "the server is answering too many others just now");
    } else if (net_join_check_rate(join)) {
        *inquiry = (Inquiry){++inquiries->last_id, join->address, now_us};
        storage->ask(storage->context,
                     &(StorageQuestion){inquiry->id, net_key_fingerprint(&join->key), *question});
    }
}

/* The client leaves when it has all of it. An empty answer is one piece too. */
static void send_pieces(Inquiry *inquiry, NetJoin *join)
{
    const StorageAnswer *answer = &inquiry->answer;
    ToClient message = {.which_kind = ToClient_answer_tag};
    Answer *piece = &message.kind.answer;
    piece->total_size = (uint32_t)answer->size;
    for (int i = 0; i < PIECES_AT_ONCE && !inquiry->is_sent; i++) {
        piece->data.size = (pb_size_t)min_int((int64_t)(answer->size - inquiry->sent_bytes),
                                              sizeof piece->data.bytes);
        if (piece->data.size > 0) {
            memcpy(piece->data.bytes, answer->data + inquiry->sent_bytes, piece->data.size);
        }
        join_send(join, &message);
        inquiry->sent_bytes += piece->data.size;
        inquiry->is_sent = inquiry->sent_bytes == answer->size;
    }
}

void inquiries_serve(Inquiries *inquiries, const StorageHooks *storage, NetJoin *join,
                     const Question *question, int64_t now_us)
{
    Inquiry *inquiry = find(inquiries, join->address);
    if (inquiry != NULL && join->waited_us == 0) {
        forget(inquiry); /* it is of the address's last connection */
        inquiry = NULL;
    }
    if (inquiry == NULL) {
        start(inquiries, storage, join, question, now_us);
        return;
    }
    inquiry->polled_us = now_us;
    if (inquiry->answer.error.text[0] != '\0') {
        net_join_refuse(join, NET_ERROR_REFUSED, inquiry->answer.error.text);
    } else if (join->waited_us >= LONGEST_INQUIRY_US) {
        net_join_refuse(join, NET_ERROR_REFUSED, "the answer has taken too long");
    } else if (inquiry->is_answered) {
        send_pieces(inquiry, join);
    }
}

void inquiries_take_answer(Inquiries *inquiries, const StorageAnswer *answer)
{
    for (Inquiry *each = inquiries->entries; each < inquiries->entries + MAX_INQUIRIES; each++) {
        if (each->id == answer->id) {
            each->answer = *answer;
            each->is_answered = true;
            return;
        }
    }
    free(answer->data);
}

void inquiries_expire(Inquiries *inquiries, int64_t now_us)
{
    for (Inquiry *each = inquiries->entries; each < inquiries->entries + MAX_INQUIRIES; each++) {
        if (each->id != 0 && now_us - GONE_US >= each->polled_us) {
            forget(each);
        }
    }
}
