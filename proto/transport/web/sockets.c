#include "proto/transport/web/sockets.h"

#include "proto/common/failure.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { UDP_BUFFER_BYTES = 4 * 1024 * 1024 };

void udp_send(UdpSender *sender, NetAddress to, Bytes datagram)
{
    OutgoingDatagram *next = &sender->waiting[sender->count];
    if (datagram.size > sizeof next->bytes) {
        return;
    }
    next->to_size = to_socket_address(to, &next->to);
    next->source = sender->reply_source != NULL ? sender->reply_source(to) : (NetAddress){0};
    next->size = datagram.size;
    memcpy(next->bytes, datagram.data, datagram.size);
    if (++sender->count == UDP_BATCH) {
        udp_flush(sender);
    }
}

typedef struct SourceOption {
    _Alignas(struct cmsghdr) char bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} SourceOption;

static void set_source(struct msghdr *message, SourceOption *option, NetAddress source)
{
    const struct cmsghdr header = {.cmsg_len = CMSG_LEN(sizeof(struct in_pktinfo)),
                                   .cmsg_level = IPPROTO_IP,
                                   .cmsg_type = IP_PKTINFO};
    *option = (SourceOption){0};
    memcpy(option->bytes, &header, sizeof header);
    memcpy(option->bytes + CMSG_LEN(offsetof(struct in_pktinfo, ipi_spec_dst)), source.host,
           sizeof(struct in_addr));
    message->msg_control = option;
    message->msg_controllen = sizeof *option;
}

void udp_flush(UdpSender *sender)
{
    struct iovec spans[UDP_BATCH];
    struct mmsghdr messages[UDP_BATCH];
    SourceOption sources[UDP_BATCH];
    for (uint32_t i = 0; i < sender->count; i++) {
        OutgoingDatagram *each = &sender->waiting[i];
        spans[i] = (struct iovec){each->bytes, each->size};
        messages[i] = (struct mmsghdr){{.msg_name = &each->to,
                                        .msg_namelen = each->to_size,
                                        .msg_iov = &spans[i],
                                        .msg_iovlen = 1}};
        if (each->source.family == NET_FAMILY_IPV4) {
            set_source(&messages[i].msg_hdr, &sources[i], each->source);
        }
    }
    for (uint32_t sent = 0; sent < sender->count;) {
        int result = sendmmsg(sender->socket, messages + sent, sender->count - sent, MSG_DONTWAIT);
        sent += result > 0 ? (uint32_t)result : 1;
    }
    sender->count = 0;
}

bool udp_receive(int socket, NetAddress *from, ByteWriter *datagram)
{
    SocketAddress source = {0};
    ssize_t size = recvfrom(socket, datagram->data, datagram->capacity, MSG_DONTWAIT | MSG_TRUNC,
                            &source.any, &(socklen_t){sizeof source});
    *from = from_socket_address(&source);
    datagram->size = size > 0 && (size_t)size <= datagram->capacity ? (size_t)size : 0;
    return size >= 0;
}

static bool set_option(int socket, int level, int name, int value)
{
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

int socket_open(int type, NetAddress address, NetFailure *failure)
{
    SocketAddress system;
    socklen_t size = to_socket_address(address, &system);
    int opened = socket(system.any.sa_family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool is_tcp = type == SOCK_STREAM;
    if (opened >= 0 &&
        (address.family != NET_FAMILY_IPV6 || set_option(opened, IPPROTO_IPV6, IPV6_V6ONLY, 1)) &&
        (is_tcp ? set_option(opened, SOL_SOCKET, SO_REUSEADDR, 1)
                : set_option(opened, SOL_SOCKET, SO_RCVBUF, UDP_BUFFER_BYTES)) &&
        bind(opened, &system.any, size) == 0 && (!is_tcp || listen(opened, SOMAXCONN) == 0)) {
        return opened;
    }
    failure_set(failure, NET_ERROR_SOCKET, "cannot open %s %s: %s", is_tcp ? "TCP" : "UDP",
                net_address_text(address).text, strerror(errno));
    if (opened >= 0) {
        close(opened);
    }
    return -1;
}
