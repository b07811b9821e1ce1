/* Two WebRTC data channels, on an SCTP association by usrsctp. Both sides agree on them beforehand:
 * stream 0 is reliable and ordered, and stream 1 is unordered and never resent.
 *
 * usrsctp is one stack for the whole process, so one thread at a time may use any of this. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Each start needs a stop, after its associations have been closed. */
void sctp_stack_start(void);
void sctp_stack_stop(void);

/* Runs the timers of every association. Returns whether a closed one still needs them. */
bool sctp_stack_advance(uint32_t elapsed_ms);

/* These must not call the association. */
typedef struct SctpHandler {
    void *context;
    void (*transmit)(void *context, Bytes packet);
    void (*opened)(void *context);
    /* Returns false to end the association. */
    bool (*message)(void *context, Bytes message);
} SctpHandler;

typedef enum SctpState {
    SCTP_STATE_UNUSED,
    SCTP_STATE_OPENING,
    SCTP_STATE_OPEN,
    /* After these two, the owner closes it. */
    SCTP_STATE_ENDED,
    SCTP_STATE_VIOLATED, /* the peer sent what no data channel of ours carries */
} SctpState;

/* It starts as zeros, and must not move. */
typedef struct Sctp {
    SctpState state;
    SctpHandler handler;
    struct socket *socket;
    struct SctpAddress *address;
    uint32_t unsent_unreliable; /* messages that wait for room in the congestion window */
} Sctp;

/* Both sides open at once, which saves a round trip. Call sctp_close even if this fails. */
bool sctp_open(Sctp *sctp, SctpHandler handler);

/* Aborts the association. One that is unused is left alone. */
void sctp_close(Sctp *sctp);

void sctp_receive(Sctp *sctp, Bytes packet);

/* An unreliable message is dropped while several others are waiting, since it would arrive stale.
 * Returns false if a reliable one does not fit in the queue. */
bool sctp_send(Sctp *sctp, NetChannel channel, Bytes message);
