/* A guest: one client's connection, from its first handshake message on. */
#pragma once

#include "base/rate.h"
#include "proto/channel.h"
#include "proto/protocol.h"
#include "server/core/input_queue.h"

typedef struct Room Room;

/* What a guest has been told of its room's match. */
typedef struct Stream {
    uint8_t number; /* a new one with each snapshot */
    Tick acknowledged;
    bool has_table;
    bool owes_repair; /* asked for, and held back by the rate limit */
    Tick repair_tick;
    Allowance snapshots;
} Stream;

typedef struct Guest {
    Link *link;
    PeerId peer;
    Address address;
    int64_t deadline_us; /* for the handshake, and then for the next authentic packet */
    Handshake handshake;
    Channel channel;
    Allowance packets;

    /* Once admitted: */
    Room *room;
    struct Guest *next_in_room; /* in order of arrival, which is the queue's */
    char name[NAME_SIZE];
    uint32_t seat; /* or NO_SEAT */
    bool wants_seat;
    InputQueue inputs;
    Stream stream;
} Guest;

static inline const PublicKey *guest_key(const Guest *guest)
{
    return &guest->handshake.remote_static;
}

static inline void guest_tell(Guest *guest, const ToClient *message)
{
    channel_send_control(&guest->channel, guest->link, guest->peer, ToClient_fields, message);
}
