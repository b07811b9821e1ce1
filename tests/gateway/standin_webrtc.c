#include "base/memory.h"
#include "base/time_units.h"
#include "proto/transport/web/rtc_connection.h"
#include "tests/gateway/standin.h"
#include "tests/gateway/stun_request.h"

#include <sys/socket.h>

#define CONSENT_INTERVAL_US (2500 * MS_US) /* as Chromium asks whether it may go on sending */
#define TIMERS_INTERVAL_US (10 * MS_US)

typedef struct RtcPipe {
    StandInPipe pipe;
    RtcConnection connection;
    int64_t next_consent_us;
} RtcPipe;

/* These last as long as the process. */
static DtlsContext dtls;
static int64_t timers_us;

static void transmit(void *context, Bytes datagram)
{
    send(((StandInPipe *)context)->socket, datagram.data, datagram.size, 0);
}

static void on_opened(void *context)
{
    ((StandInPipe *)context)->is_open = true;
}

static bool on_message(void *context, Bytes message)
{
    standin_deliver(context, message);
    return true;
}

static void open_pipe(StandInPipe *pipe)
{
    if (timers_us == 0) {
        timers_us = net_clock_us();
        dtls_context_open(&dtls);
        association_stack_start();
    }
    rtc_connection_start(&((RtcPipe *)pipe)->connection,
                         must_have(dtls_create(&dtls, true, (DtlsHandler){pipe, transmit})),
                         (AssociationHandler){pipe, transmit, on_opened, on_message});
}

static void update(StandInPipe *pipe)
{
    RtcPipe *self = (RtcPipe *)pipe;
    uint8_t buffer[2048];
    int64_t now_us = net_clock_us();
    if (now_us >= self->next_consent_us) {
        ByteWriter request = BYTE_WRITER(buffer);
        stun_write_request(&request, ICE_UFRAG ":test");
        stun_seal(&request);
        transmit(pipe, written_bytes(&request));
        self->next_consent_us = now_us + CONSENT_INTERVAL_US;
    }
    for (; now_us - timers_us >= TIMERS_INTERVAL_US; timers_us += TIMERS_INTERVAL_US) {
        association_stack_advance(TIMERS_INTERVAL_US / MS_US);
    }
    for (ssize_t size;
         !pipe->has_ended && (size = recv(pipe->socket, buffer, sizeof buffer, 0)) > 0;) {
        Bytes datagram = {buffer, (size_t)size};
        pipe->has_ended = dtls_is_plausible(datagram) &&
                          rtc_connection_receive(&self->connection, datagram) != RTC_ALIVE;
    }
    pipe->has_ended = pipe->has_ended || rtc_connection_update(&self->connection) != RTC_ALIVE;
}

static void send_message(StandInPipe *pipe, NetChannel channel, Bytes message)
{
    association_send(&((RtcPipe *)pipe)->connection.association, channel, message);
}

static void close_pipe(StandInPipe *pipe)
{
    rtc_connection_close(&((RtcPipe *)pipe)->connection);
}

const StandInKind standin_webrtc = {sizeof(RtcPipe), SOCK_DGRAM,   open_pipe,
                                    update,          send_message, close_pipe};
