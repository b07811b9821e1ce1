/* One attempt to get from a server's address to a secure channel: the query, and then the
 * connect and the handshake side by side. */
#pragma once

#include "netcode/client/context.h"
#include "proto/hello.h"

/* With no authentic packet for this long, a client has lost touch and is resuming. */
#define RESUME_AFTER_US SECOND_US

typedef enum ConnectStage {
    CONNECT_IDLE,
    CONNECT_QUERY,
    CONNECT_TRANSPORT, /* the connect and the hello have been sent */
    CONNECT_HANDSHAKE, /* it is connected, and the hello has had no reply yet */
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
    int64_t next_send_us, send_gap_us; /* of the query, and then of the hello */
    NetServerInfo server;
    int64_t rtt_us;
    NetPeer peer;       /* or NET_NO_PEER */
    NetAddress address; /* that answered the query */
    Handshake handshake;
    Hello hello;
    bool has_reply;
    uint32_t handshake_number; /* from the reply */
    SecureChannel channel;     /* in CONNECT_DONE */
    NetFailure failure;        /* in CONNECT_FAILED */
} ConnectAttempt;

void connect_start(ConnectAttempt *attempt, ClientContext *context, bool is_resume);

/* Repeats the query or the hello, and gives up on a stage that takes too long. */
void connect_update(ConnectAttempt *attempt);

/* Closes the attempt's connection, if it has one, and makes it idle. */
void connect_cancel(ConnectAttempt *attempt);

/* What the transport delivered. The first returns false for junk. */
bool connect_on_datagram(ConnectAttempt *attempt, NetAddress from, Bytes datagram);
void connect_on_connected(ConnectAttempt *attempt);
void connect_on_disconnected(ConnectAttempt *attempt);
