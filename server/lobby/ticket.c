#include "server/lobby/ticket.h"

#include <sodium.h>

enum { TAG_BYTES = crypto_generichash_BYTES };

_Static_assert(Ticket_size + TAG_BYTES <= sizeof((Referral *)0)->ticket.bytes, "it must fit");

static void sign(Bytes ticket, const TicketKey *key, const NetPublicKey *player,
                 uint8_t tag[TAG_BYTES])
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, TAG_BYTES);
    crypto_generichash_update(&state, player->bytes, sizeof player->bytes);
    crypto_generichash_update(&state, ticket.data, ticket.size);
    crypto_generichash_final(&state, tag, TAG_BYTES);
}

void ticket_issue(const Ticket *ticket, const TicketKey *key, const NetPublicKey *player,
                  Referral *referral)
{
    ByteWriter writer = BYTE_WRITER(referral->ticket.bytes);
    uint8_t tag[TAG_BYTES];
    protobuf_encode(Ticket_fields, ticket, &writer);
    sign(written_bytes(&writer), key, player, tag);
    write_bytes(&writer, tag, sizeof tag);
    referral->ticket.size = (pb_size_t)writer.size;
    text_copy(referral->room, sizeof referral->room, ticket->room);
}

static bool read_signed(const Join *join, const TicketKey *key, const NetPublicKey *player,
                        Ticket *ticket)
{
    if (join->ticket.size < TAG_BYTES) {
        return false;
    }
    Bytes encoded = {join->ticket.bytes, join->ticket.size - TAG_BYTES};
    uint8_t tag[TAG_BYTES];
    sign(encoded, key, player, tag);
    return sodium_memcmp(tag, encoded.data + encoded.size, sizeof tag) == 0 &&
           protobuf_decode(Ticket_fields, encoded, ticket);
}

NetError ticket_check(const Join *join, const TicketKey *key, const NetPublicKey *player,
                      int64_t now_us, Ticket *ticket, Error *error)
{
    if (join->ticket.size == 0) {
        fail(error, "this server is one of a fleet; join with the fleet's own invite");
        return NET_ERROR_REFUSED;
    }
    if (!read_signed(join, key, player, ticket)) {
        fail(error, "the ticket is forged, or is for another player or another server");
        return NET_ERROR_REFUSED;
    }
    if (now_us >= ticket->expires_us) {
        fail(error, "the ticket has expired");
        return NET_ERROR_NO_ROOM;
    }
    return NET_OK;
}
