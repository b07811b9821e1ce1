/* Gets from a server's address to a sealed channel: query, connect, handshake. */
#pragma once

#include "client/online/client.h"
#include "proto/query.h"

typedef enum DialStage {
    DIAL_IDLE,
    DIAL_QUERY,
    DIAL_CONNECT,
    DIAL_HANDSHAKE,
    DIAL_DONE,
    DIAL_FAILED
} DialStage;

typedef struct Dial {
    const ClientConfig *config;
    char resume_room[ROOM_CODE_SIZE]; /* empty for a first join */
    DialStage stage;
    Query query;
    ServerInfo server;
    int64_t rtt_us;
    PeerId peer;        /* or NO_PEER */
    int64_t entered_us; /* this stage */
    int64_t deadline_us;
    Handshake handshake;
    Channel channel; /* when done */
    Failure failure; /* when failed */
    Error error;
} Dial;

void dial_start(Dial *dial, const ClientConfig *config, const char *resume_room, int64_t now_us);
void dial_update(Dial *dial, int64_t now_us);

/* Closes its connection, if it has one, and makes it idle. */
void dial_cancel(Dial *dial);

/* What the link delivered. The first and the last return false for what they could not use. */
bool dial_on_datagram(Dial *dial, Address from, Bytes datagram, int64_t now_us);
void dial_on_connected(Dial *dial, int64_t now_us);
void dial_on_disconnected(Dial *dial);
bool dial_on_message(Dial *dial, Lane lane, Bytes message);
