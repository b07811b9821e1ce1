#include "server/hosting/reply_source.h"

#include "base/hash.h"

#include <stdatomic.h>
#include <string.h>

enum { SETS = 16384, WAYS = 4 };

_Static_assert(sizeof(PacketInfo) == CMSG_SPACE(sizeof(struct in_pktinfo)), "it must fit exactly");

/* A cache by the client's address and port. An entry is 32 bits of their hash above the address
 * that was reached. Each datagram puts its entry back, so a flood evicts nobody for long. */
static _Atomic uint64_t entries[SETS][WAYS];
static atomic_uint evictions;

static uint64_t hash_of(const struct sockaddr_in *client)
{
    return hash_bytes(&client->sin_addr, sizeof client->sin_addr, client->sin_port);
}

static _Atomic uint64_t *find(uint64_t hash)
{
    for (int way = 0; way < WAYS; way++) {
        if (entries[hash % SETS][way] >> 32 == hash >> 32) {
            return &entries[hash % SETS][way];
        }
    }
    return NULL;
}

static _Atomic uint64_t *make_room(uint64_t hash)
{
    for (int way = 0; way < WAYS; way++) {
        if (entries[hash % SETS][way] == 0) {
            return &entries[hash % SETS][way];
        }
    }
    return &entries[hash % SETS][evictions++ % WAYS];
}

void reply_source_note(const struct msghdr *received)
{
    const struct cmsghdr *control = CMSG_FIRSTHDR(received);
    if (control == NULL || control->cmsg_level != IPPROTO_IP || control->cmsg_type != IP_PKTINFO) {
        return;
    }
    struct in_pktinfo info;
    memcpy(&info, CMSG_DATA(control), sizeof info);
    uint64_t hash = hash_of(received->msg_name);
    _Atomic uint64_t *entry = find(hash);
    atomic_store_explicit(entry != NULL ? entry : make_room(hash),
                          (hash >> 32 << 32) | info.ipi_spec_dst.s_addr, memory_order_relaxed);
}

/* In network order; 0 if it is not known. */
static uint32_t source_of(const struct sockaddr_in *client)
{
    const _Atomic uint64_t *entry = find(hash_of(client));
    return entry != NULL ? (uint32_t)atomic_load(entry) : 0;
}

void reply_source_apply(struct msghdr *outgoing, PacketInfo *info)
{
    const struct in_pktinfo source = {.ipi_spec_dst.s_addr = source_of(outgoing->msg_name)};
    bool is_known = source.ipi_spec_dst.s_addr != 0;
    outgoing->msg_control = is_known ? info : NULL;
    outgoing->msg_controllen = is_known ? sizeof *info : 0;
    if (is_known) {
        const struct cmsghdr header = {
            .cmsg_len = CMSG_LEN(sizeof source), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
        *info = (PacketInfo){0};
        memcpy(info->bytes, &header, sizeof header);
        memcpy(info->bytes + CMSG_LEN(0), &source, sizeof source);
    }
}

NetAddress reply_source_for(NetAddress client)
{
    struct sockaddr_in address = {.sin_port = htons(client.port)};
    memcpy(&address.sin_addr, client.host, sizeof address.sin_addr);
    uint32_t source = client.family == NET_FAMILY_IPV4 ? source_of(&address) : 0;
    return source != 0 ? net_address_ipv4(ntohl(source), 0) : (NetAddress){0};
}
