#include "proto/transport/web/association.h"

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
    MAX_UNSENT_UNRELIABLE = 8,
    /* The defaults are for bulk transfers, and would wait for up to a minute. */
    FIRST_RESEND_MS = 300,
    SHORTEST_RESEND_MS = 150,
    LONGEST_RESEND_MS = 1000,
    MAX_RESENDS = 30,

    COMMON_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 4,
    DATA_CHUNK = 0,
    LAST_OF_UNORDERED = 0x05, /* a DATA chunk's flags U and E */
};

static uint32_t stack_users;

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
    Association *association = address;
    Bytes packet = {data, size};
    association->unsent_unreliable -=
        (uint32_t)min_int(count_unreliable_messages(packet), association->unsent_unreliable);
    association->handler.transmit(association->handler.context, packet);
    return 0;
}

void association_stack_start(void)
{
    if (stack_users++ == 0) {
        usrsctp_init_nothreads(0, transmit, NULL);
        /* Extensions that data channels do not use, and so code that no peer should reach. */
        usrsctp_sysctl_set_sctp_ecn_enable(0);
        usrsctp_sysctl_set_sctp_asconf_enable(0);
        usrsctp_sysctl_set_sctp_auth_enable(0);
        usrsctp_sysctl_set_sctp_reconfig_enable(0);
    }
}

void association_stack_advance(uint32_t elapsed_ms)
{
    usrsctp_handle_timers(elapsed_ms);
}

void association_stack_stop(void)
{
    if (--stack_users == 0) {
        usrsctp_handle_timers(LONGEST_RESEND_MS); /* a timer frees the last of a closed socket */
        usrsctp_finish();
    }
}

static void notice_change(Association *association, const struct sctp_assoc_change *change)
{
    if (change->sac_state == SCTP_COMM_UP && association->state == ASSOCIATION_OPENING) {
        association->state = ASSOCIATION_OPEN;
        association->handler.opened(association->handler.context);
    } else if (change->sac_state != SCTP_COMM_UP) {
        association->state = ASSOCIATION_ENDED;
    }
}

static void deliver(Association *association, Bytes bytes, int flags)
{
    if (bytes.data == NULL) {
        association->state = ASSOCIATION_ENDED;
    } else if (flags & MSG_NOTIFICATION) {
        const union sctp_notification *notification = (const void *)bytes.data;
        if (notification->sn_header.sn_type == SCTP_ASSOC_CHANGE) {
            notice_change(association, &notification->sn_assoc_change);
        }
    } else if (association->state != ASSOCIATION_OPEN || !(flags & MSG_EOR) ||
               bytes.size > MAX_PIPE_MESSAGE_SIZE) {
        association->state = ASSOCIATION_VIOLATED;
    } else {
        association->state = association->handler.message(association->handler.context, bytes)
                                 ? association->state
                                 : ASSOCIATION_ENDED;
    }
}

static int on_receive(struct socket *socket, union sctp_sockstore from, void *data, size_t size,
                      struct sctp_rcvinfo info, int flags, void *context)
{
    (void)socket;
    (void)from;
    (void)info;
    Association *association = context;
    if (association->state < ASSOCIATION_ENDED) {
        deliver(association, (Bytes){data, size}, flags);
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
                      (struct sctp_initmsg){STREAMS, STREAMS, MAX_RESENDS, LONGEST_RESEND_MS}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_RTOINFO,
                      (struct sctp_rtoinfo){.srto_initial = FIRST_RESEND_MS,
                                            .srto_max = LONGEST_RESEND_MS,
                                            .srto_min = SHORTEST_RESEND_MS}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_ASSOCINFO,
                      (struct sctp_assocparams){.sasoc_asocmaxrxt = MAX_RESENDS}) &&
           SET_OPTION(socket, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS,
                      (struct sctp_paddrparams){.spp_pathmaxrxt = MAX_RESENDS,
                                                .spp_pathmtu = CHUNKS_SIZE,
                                                .spp_flags = SPP_PMTUD_DISABLE});
}

bool association_open(Association *association, AssociationHandler handler)
{
    /* To usrsctp, an address is any pointer. */
    usrsctp_register_address(association);
    *association = (Association){.state = ASSOCIATION_OPENING, .handler = handler};
    association->socket =
        usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, on_receive, NULL, 0, association);
    struct sockaddr_conn address = {AF_CONN, htons(PORT), association};
    return association->socket != NULL && configure(association->socket) &&
           usrsctp_bind(association->socket, (struct sockaddr *)&address, sizeof address) == 0 &&
           (usrsctp_connect(association->socket, (struct sockaddr *)&address, sizeof address) ==
                0 ||
            errno == EINPROGRESS);
}

void association_close(Association *association)
{
    if (association->state == ASSOCIATION_UNUSED) {
        return;
    }
    association->state = ASSOCIATION_ENDED;
    if (association->socket != NULL) {
        usrsctp_close(association->socket);
    }
    usrsctp_deregister_address(association);
    *association = (Association){0};
}

void association_receive(Association *association, Bytes packet)
{
    usrsctp_conninput(association, packet.data, packet.size, 0);
}

bool association_send(Association *association, NetChannel channel, Bytes message)
{
    bool is_unreliable = channel == NET_CHANNEL_UNRELIABLE;
    if (association->state != ASSOCIATION_OPEN ||
        (is_unreliable && association->unsent_unreliable >= MAX_UNSENT_UNRELIABLE)) {
        return true;
    }
    struct sctp_sendv_spa how = {
        .sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
        .sendv_sndinfo = {.snd_sid = (uint16_t)channel,
                          .snd_flags = is_unreliable ? SCTP_UNORDERED : 0,
                          .snd_ppid = htonl(BINARY_MESSAGE)},
        .sendv_prinfo.pr_policy = is_unreliable ? SCTP_PR_SCTP_RTX : SCTP_PR_SCTP_NONE,
    };
    association->unsent_unreliable += is_unreliable;
    bool is_queued = usrsctp_sendv(association->socket, message.data, message.size, NULL, 0, &how,
                                   sizeof how, SCTP_SENDV_SPA, 0) >= 0;
    association->unsent_unreliable -=
        is_unreliable && !is_queued && association->unsent_unreliable > 0;
    return is_queued || is_unreliable;
}
