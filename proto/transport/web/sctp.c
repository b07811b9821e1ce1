#include "proto/transport/web/sctp.h"

#include "base/scalar.h"
#include "proto/transport/pipe.h"
#include "proto/transport/web/listener.h"

#include <errno.h>
#include <stdlib.h>
#include <usrsctp.h>

enum {
    PORT = 5000, /* what every browser uses */
    STREAMS = 2,
    BINARY_MESSAGE = 53, /* the payload's protocol, from RFC 8831 */
    CHUNKS_SIZE = 1100,  /* in one packet; with its header and DTLS's, that fits DTLS's datagram */
    RECEIVE_WINDOW_BYTES = 64 * 1024,
    MOST_UNSENT_UNRELIABLE = 8,
    /* The defaults are for bulk transfers, and would wait for up to a minute. */
    FIRST_RESEND_MS = 300,
    SHORTEST_RESEND_MS = 150,
    LONGEST_RESEND_MS = 1000,
    MOST_RESENDS = 30,
    ADDRESS_AFTERLIFE_MS = 5000,

    COMMON_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 4,
    DATA_CHUNK = 0,
    LAST_OF_UNORDERED = 0x05, /* a DATA chunk's flags U and E */
};

/* To usrsctp, an association's address is a pointer. It goes on using that for a while after the
 * close, and will not bind it again meanwhile, so an address outlives its association. */
typedef struct SctpAddress {
    Sctp *owner;              /* NULL once it is closed */
    struct SctpAddress *next; /* in the queue of closed ones */
    uint64_t closed_ms;
} SctpAddress;

static struct {
    uint32_t users;
    uint64_t clock_ms;
    SctpAddress *first_closed, *last_closed;
} stack;

/* usrsctp does not tell what it has queued, but it can be seen leaving. */
static uint32_t count_unreliable_messages(Bytes packet)
{
    uint32_t count = 0;
    for (size_t at = COMMON_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= packet.size;) {
        const uint8_t *chunk = packet.data + at;
        count += chunk[0] == DATA_CHUNK && (chunk[1] & LAST_OF_UNORDERED) == LAST_OF_UNORDERED;
        at += (size_t)max_int(((chunk[2] << 8 | chunk[3]) + 3) & ~3, CHUNK_HEADER_SIZE);
    }
    return count;
}

static int transmit(void *address, void *data, size_t size, uint8_t tos, uint8_t dont_fragment)
{
    (void)tos;
    (void)dont_fragment;
    Sctp *sctp = ((SctpAddress *)address)->owner;
    Bytes packet = {data, size};
    if (sctp != NULL) {
        sctp->unsent_unreliable -=
            (uint32_t)min_int(count_unreliable_messages(packet), sctp->unsent_unreliable);
        sctp->handler.transmit(sctp->handler.context, packet);
    }
    return 0;
}

void sctp_stack_start(void)
{
    if (stack.users++ == 0) {
        usrsctp_init_nothreads(0, transmit, NULL);
        /* Extensions that data channels do not use, and so code that no peer should reach. */
        usrsctp_sysctl_set_sctp_ecn_enable(0);
        usrsctp_sysctl_set_sctp_asconf_enable(0);
        usrsctp_sysctl_set_sctp_auth_enable(0);
        usrsctp_sysctl_set_sctp_reconfig_enable(0);
    }
}

bool sctp_stack_advance(uint32_t elapsed_ms)
{
    stack.clock_ms += elapsed_ms;
    usrsctp_handle_timers(elapsed_ms);
    while (stack.first_closed != NULL &&
           stack.clock_ms - stack.first_closed->closed_ms >= ADDRESS_AFTERLIFE_MS) {
        SctpAddress *address = stack.first_closed;
        stack.first_closed = address->next;
        usrsctp_deregister_address(address);
        free(address);
    }
    return stack.first_closed != NULL;
}

void sctp_stack_stop(void)
{
    if (--stack.users == 0) {
        while (sctp_stack_advance(SHORTEST_RESEND_MS)) {
        }
        usrsctp_finish();
    }
}

static void notice_change(Sctp *sctp, const struct sctp_assoc_change *change)
{
    if (change->sac_state == SCTP_COMM_UP && sctp->state == SCTP_STATE_OPENING) {
        sctp->state = SCTP_STATE_OPEN;
        sctp->handler.opened(sctp->handler.context);
    } else if (change->sac_state != SCTP_COMM_UP) {
        sctp->state = SCTP_STATE_ENDED;
    }
}

static void deliver(Sctp *sctp, Bytes bytes, int flags)
{
    if (bytes.data == NULL) {
        sctp->state = SCTP_STATE_ENDED;
    } else if (flags & MSG_NOTIFICATION) {
        const union sctp_notification *notification = (const void *)bytes.data;
        if (notification->sn_header.sn_type == SCTP_ASSOC_CHANGE) {
            notice_change(sctp, &notification->sn_assoc_change);
        }
    } else if (sctp->state != SCTP_STATE_OPEN || !(flags & MSG_EOR) ||
               bytes.size > MAX_PIPE_MESSAGE_SIZE) {
        sctp->state = SCTP_STATE_VIOLATED;
    } else {
        sctp->state =
            sctp->handler.message(sctp->handler.context, bytes) ? sctp->state : SCTP_STATE_ENDED;
    }
}

static int on_receive(struct socket *socket, union sctp_sockstore from, void *data, size_t size,
                      struct sctp_rcvinfo info, int flags, void *context)
{
    (void)socket;
    (void)from;
    (void)info;
    Sctp *sctp = ((SctpAddress *)context)->owner;
    if (sctp != NULL && sctp->state < SCTP_STATE_ENDED) {
        deliver(sctp, (Bytes){data, size}, flags);
    }
    free(data);
    return 1;
}

#define SET_OPTION(socket, level, name, ...)                                                       \
    (usrsctp_setsockopt(socket, level, name, &(__VA_ARGS__), sizeof(__VA_ARGS__)) == 0)

static bool configure(struct socket *socket)
{
    return usrsctp_set_non_blocking(socket, true) == 0 &&
           SET_OPTION(socket, SOL_SOCKET, SO_LINGER, (struct linger){.l_onoff = true}) &&
           SET_OPTION(socket, SOL_SOCKET, SO_SNDBUF, (int){MAX_UNSENT_BYTES}) &&
           SET_OPTION(socket, SOL_SOCKET, SO_RCVBUF, (int){RECEIVE_WINDOW_BYTES}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_NODELAY, (int){true}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_EVENT,
                      (struct sctp_event){SCTP_ALL_ASSOC, SCTP_ASSOC_CHANGE, true}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_INITMSG,
                      (struct sctp_initmsg){STREAMS, STREAMS, MOST_RESENDS, LONGEST_RESEND_MS}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_RTOINFO,
                      (struct sctp_rtoinfo){.srto_initial = FIRST_RESEND_MS,
                                            .srto_max = LONGEST_RESEND_MS,
                                            .srto_min = SHORTEST_RESEND_MS}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_ASSOCINFO,
                      (struct sctp_assocparams){.sasoc_asocmaxrxt = MOST_RESENDS}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS,
                      (struct sctp_paddrparams){.spp_pathmaxrxt = MOST_RESENDS,
                                                .spp_pathmtu = CHUNKS_SIZE,
                                                .spp_flags = SPP_PMTUD_DISABLE});
}

bool sctp_open(Sctp *sctp, SctpHandler handler)
{
    SctpAddress *own = calloc(1, sizeof *own);
    if (own == NULL) {
        return false;
    }
    own->owner = sctp;
    usrsctp_register_address(own);
    *sctp =
        (Sctp){SCTP_STATE_OPENING, handler,
               usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, on_receive, NULL, 0, own), own};
    struct sockaddr_conn address = {AF_CONN, htons(PORT), own};
    return sctp->socket != NULL && configure(sctp->socket) &&
           usrsctp_bind(sctp->socket, (struct sockaddr *)&address, sizeof address) == 0 &&
           (usrsctp_connect(sctp->socket, (struct sockaddr *)&address, sizeof address) == 0 ||
            errno == EINPROGRESS);
}

void sctp_close(Sctp *sctp)
{
    if (sctp->state == SCTP_STATE_UNUSED) {
        return;
    }
    sctp->state = SCTP_STATE_ENDED;
    if (sctp->socket != NULL) {
        usrsctp_close(sctp->socket);
    }
    *sctp->address = (SctpAddress){.closed_ms = stack.clock_ms};
    *(stack.first_closed != NULL ? &stack.last_closed->next : &stack.first_closed) = sctp->address;
    stack.last_closed = sctp->address;
    *sctp = (Sctp){0};
}

void sctp_receive(Sctp *sctp, Bytes packet)
{
    usrsctp_conninput(sctp->address, packet.data, packet.size, 0);
}

bool sctp_send(Sctp *sctp, NetChannel channel, Bytes message)
{
    bool is_unreliable = channel == NET_CHANNEL_UNRELIABLE;
    if (sctp->state != SCTP_STATE_OPEN ||
        (is_unreliable && sctp->unsent_unreliable >= MOST_UNSENT_UNRELIABLE)) {
        return true;
    }
    struct sctp_sendv_spa how = {
        .sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
        .sendv_sndinfo = {.snd_sid = (uint16_t)channel,
                          .snd_flags = is_unreliable ? SCTP_UNORDERED : 0,
                          .snd_ppid = htonl(BINARY_MESSAGE)},
        .sendv_prinfo.pr_policy = is_unreliable ? SCTP_PR_SCTP_RTX : SCTP_PR_SCTP_NONE,
    };
    sctp->unsent_unreliable += is_unreliable;
    bool is_queued = usrsctp_sendv(sctp->socket, message.data, message.size, NULL, 0, &how,
                                   sizeof how, SCTP_SENDV_SPA, 0) >= 0;
    sctp->unsent_unreliable -= is_unreliable && !is_queued && sctp->unsent_unreliable > 0;
    return is_queued || is_unreliable;
}
