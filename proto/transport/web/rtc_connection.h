/* One WebRTC connection, on either side: SCTP inside DTLS. */
#pragma once

#include "proto/transport/web/association.h"
#include "proto/transport/web/dtls.h"

/* It starts as zeros, and must not move. Send with association_send. */
typedef struct RtcConnection {
    Dtls *dtls; /* NULL while it is unused */
    Association association;
    AssociationHandler handler;
} RtcConnection;

typedef enum RtcStatus { RTC_ALIVE, RTC_CLOSED, RTC_BAD_DTLS, RTC_BAD_SCTP } RtcStatus;

/* Takes over a Dtls that is in its handshake. The handler's `transmit` gets whole datagrams. */
void rtc_connection_start(RtcConnection *connection, Dtls *dtls, AssociationHandler handler);

/* Tells the peer, and leaves the connection unused. */
void rtc_connection_close(RtcConnection *connection);

/* After either of these, close a connection that is no longer alive. The first takes an empty
 * datagram too, to answer a hello that dtls_listen has read. Call the second every 10 ms or so. */
RtcStatus rtc_connection_receive(RtcConnection *connection, Bytes datagram);
RtcStatus rtc_connection_update(RtcConnection *connection);
