/* One attempt to get from a server's address to a secure channel: query, connect, handshake. */
#pragma once

#include "netcode/client/context.h"

/* With no authentic packet for this long, a client has lost touch and is resuming. */
#define RESUME_AFTER_US SECOND_US

typedef enum ConnectStage {
    CONNECT_IDLE,
    CONNECT_QUERY,
    CONNECT_TRANSPORT,
    CONNECT_HANDSHAKE,
    CONNECT_DONE,
    CONNECT_FAILED,
} ConnectStage;

typedef struct ConnectAttempt {
    ClientContext *context;
    bool is_resume;
    ConnectStage stage;
    int64_t stage_started_us;
    int64_t deadline_us;
    uint32_t first_echo; /* each query adds its age in ms, so a reply tells its own round trip */
    int64_t query_started_us;
    int64_t next_query_us;
    NetServerInfo server;
    int64_t rtt_us;
    NetPeer peer; /* or NET_NO_PEER */
    Handshake handshake;
    SecureChannel channel; /* in CONNECT_DONE */
    NetFailure failure;    /* in CONNECT_FAILED */
} ConnectAttempt;

void connect_start(ConnectAttempt *attempt, ClientContext *context, bool is_resume);

/* Repeats the query, and gives up on a stage that takes too long. */
void connect_update(ConnectAttempt *attempt);

/* Closes the attempt's connection, if it has one, and makes it idle. */
void connect_cancel(ConnectAttempt *attempt);

/* What the transport delivered. The first and the last return false for what they could not use. */
bool connect_on_datagram(ConnectAttempt *attempt, NetAddress from, Bytes datagram);
void connect_on_connected(ConnectAttempt *attempt);
void connect_on_disconnected(ConnectAttempt *attempt);
bool connect_on_packet(ConnectAttempt *attempt, NetChannel channel, Bytes packet);
