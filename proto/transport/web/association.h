/* Two WebRTC data channels, on an SCTP association by usrsctp. Both sides agree on them beforehand:
 * stream 0 is reliable and ordered, and stream 1 is unordered and never resent.
 *
 * usrsctp is one stack for the whole process, so one thread at a time may use any of this. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Each start needs a stop, after its associations have been closed. */
void association_stack_start(void);
void association_stack_stop(void);

/* Runs the timers of every association. */
void association_stack_advance(uint32_t elapsed_ms);

/* These must not call the association. */
typedef struct AssociationHandler {
    void *context;
    void (*transmit)(void *context, Bytes packet);
    void (*opened)(void *context);
    /* Returns false to end the association. */
    bool (*message)(void *context, Bytes message);
} AssociationHandler;

typedef enum AssociationState {
    ASSOCIATION_UNUSED,
    ASSOCIATION_OPENING,
    ASSOCIATION_OPEN,
    /* After these two, the owner closes it. */
    ASSOCIATION_ENDED,
    ASSOCIATION_VIOLATED, /* the peer sent what no data channel of ours carries */
} AssociationState;

/* It starts as zeros, and must not move. */
typedef struct Association {
    AssociationState state;
    AssociationHandler handler;
    struct socket *socket;
    uint32_t unsent_unreliable; /* messages that wait for room in the congestion window */
} Association;

/* Both sides open at once, which saves a round trip. Call association_close even if this fails. */
bool association_open(Association *association, AssociationHandler handler);

/* Aborts the association. One that is unused is left alone. */
void association_close(Association *association);

void association_receive(Association *association, Bytes packet);

/* An unreliable message is dropped while several others are waiting, since it would arrive stale.
 * Returns false if a reliable one does not fit in the queue. */
bool association_send(Association *association, NetChannel channel, Bytes message);
