#include "proto/transport/web/rtc_connection.h"

enum { MAX_RECORD_SIZE = 2048 };

static void transmit_packet(void *context, Bytes packet)
{
    dtls_send(((RtcConnection *)context)->dtls, packet);
}

static void on_opened(void *context)
{
    const AssociationHandler *handler = &((RtcConnection *)context)->handler;
    handler->opened(handler->context);
}

static bool on_message(void *context, Bytes message)
{
    const AssociationHandler *handler = &((RtcConnection *)context)->handler;
    return handler->message(handler->context, message);
}

void rtc_connection_start(RtcConnection *connection, Dtls *dtls, AssociationHandler handler)
{
    *connection = (RtcConnection){dtls, .handler = handler};
    dtls_set_handler(dtls, (DtlsHandler){handler.context, handler.transmit});
}

void rtc_connection_close(RtcConnection *connection)
{
    association_close(&connection->association);
    dtls_destroy(connection->dtls);
    connection->dtls = NULL;
}

static RtcStatus status_of(const RtcConnection *connection)
{
    return connection->association.state == ASSOCIATION_VIOLATED ? RTC_BAD_SCTP
           : connection->association.state == ASSOCIATION_ENDED  ? RTC_CLOSED
                                                                 : RTC_ALIVE;
}

RtcStatus rtc_connection_receive(RtcConnection *connection, Bytes datagram)
{
    Association *association = &connection->association;
    dtls_receive(connection->dtls, datagram);
    for (;;) {
        uint8_t buffer[MAX_RECORD_SIZE];
        ByteWriter packet = BYTE_WRITER(buffer);
        DtlsRead result = dtls_read(connection->dtls, &packet);
        if (result == DTLS_CLOSED || result == DTLS_FAILED) {
            return result == DTLS_CLOSED ? RTC_CLOSED : RTC_BAD_DTLS;
        }
        if (association->state == ASSOCIATION_UNUSED && dtls_is_established(connection->dtls) &&
            !association_open(association, (AssociationHandler){connection, transmit_packet,
                                                                on_opened, on_message})) {
            return RTC_CLOSED;
        }
        if (result == DTLS_NOTHING) {
            return status_of(connection);
        }
        association_receive(association, written_bytes(&packet));
    }
}

RtcStatus rtc_connection_update(RtcConnection *connection)
{
    if (connection->association.state == ASSOCIATION_UNUSED) {
        dtls_resend(connection->dtls);
    }
    return status_of(connection);
}
