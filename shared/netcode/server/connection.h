/* A guest: one client's connection, from its first handshake message on. A player's guest outlasts
 * a broken connection, to hold their place. */
#pragma once

#include "base/token_bucket.h"
#include "netcode/server/input_queue.h"
#include "netcode/server/net_stats.h"
#include "proto/protocol.h"
#include "proto/secure/secure_channel.h"

typedef struct Room Room;

/* What a guest has been told of its room's match. */
typedef struct Stream {
    uint8_t number;        /* a new one with each snapshot */
    uint8_t first_of_seat; /* the number that began the present stay in a seat */
    Tick acknowledged;
    bool has_table;
    bool owes_repair; /* asked for, and held back by the rate limit */
    Tick repair_tick;
    TokenBucket snapshots;
} Stream;

typedef struct Guest {
    Link *link;
    PeerId peer;      /* NO_PEER while it only holds a place */
    uint64_t number;  /* in order of connecting */
    Address address;  /* zeros in a restored room */
    int64_t heard_us; /* when it connected, and then its last authentic packet */
    Handshake handshake;
    Channel channel;
    TokenBucket packets;
    Join *waiting_join; /* owned: one for a room that the warden has not yet heard of, or NULL */

    bool is_admitted;  /* and then: */
    uint32_t run;      /* of its client */
    uint64_t place_id; /* handed on to the guest that replaces it */
    Room *room;
    struct Guest *next_in_room; /* in order of arrival, which is the queue's */
    char name[NAME_SIZE];
    uint32_t seat; /* or NO_SEAT */
    bool wants_seat;
    bool is_restored; /* its place is from a checkpoint; handed on like the id */
    InputQueue inputs;
    Stream stream;
    LinkGauge gauge;
    uint32_t idle_seconds; /* for which others have waited, and it has not moved */
    TokenBucket chat, chat_refusals;
} Guest;

static inline const PublicKey *guest_key(const Guest *guest)
{
    return &guest->handshake.remote_static;
}

static inline bool guest_is_connected(const Guest *guest)
{
    return guest->peer != NO_PEER;
}

static inline bool guest_is_queueing(const Guest *guest)
{
    return guest->wants_seat && guest->seat == NO_SEAT && guest_is_connected(guest);
}

static inline void guest_tell(Guest *guest, const ToClient *message)
{
    if (guest_is_connected(guest)) {
        channel_send_control(&guest->channel, guest->link, guest->peer, ToClient_fields, message);
    }
}
