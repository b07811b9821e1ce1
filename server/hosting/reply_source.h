/* Makes a server that listens on every address answer each client from the one that it reached.
 * The kernel would choose by its routes, and a client or its router drops a reply from another
 * address. Any thread may call these. */
#pragma once

#include <carom/net.h>

#include <netinet/in.h>
#include <stdalign.h>
#include <sys/socket.h>

/* Room for a message's IP_PKTINFO. */
typedef struct PacketInfo {
    alignas(struct cmsghdr) char bytes[CMSG_SPACE(3 * sizeof(uint32_t))];
} PacketInfo;

/* Remembers which address a received message came to, if it says. */
void reply_source_note(const struct msghdr *received);

/* Sets the control data of a message that has its destination, using `info` if there is any. */
void reply_source_apply(struct msghdr *outgoing, PacketInfo *info);

/* For NetWebDef.reply_source. */
NetAddress reply_source_for(NetAddress client);
