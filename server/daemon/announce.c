#include "server/daemon/announce.h"

#include "base/log.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

static int reach_of(uint32_t host)
{
    return !host_is_loopback(host) + !host_is_private(host);
}

/* The first of this machine's addresses that reaches farthest. */
static uint32_t best_own_host(void)
{
    uint32_t best = HOST_LOOPBACK;
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return best;
    }
    for (const struct ifaddrs *each = interfaces; each != NULL; each = each->ifa_next) {
        if (each->ifa_addr != NULL && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & IFF_RUNNING)) {
            struct sockaddr_in address;
            memcpy(&address, each->ifa_addr, sizeof address);
            uint32_t host = ntohl(address.sin_addr.s_addr);
            best = reach_of(host) > reach_of(best) ? host : best;
        }
    }
    freeifaddrs(interfaces);
    return best;
}

void announce_invite(const Settings *settings, Address bound, const PublicKey *key)
{
    Invite invite = settings->public_invite;
    if (settings->public_address == NULL) {
        uint32_t host = bound.host == HOST_ANY ? best_own_host() : bound.host;
        text_copy(invite.host, sizeof invite.host, host_text(host).text);
        if (host_is_loopback(host)) {
            log_info("the invite works only on this machine");
        } else if (host_is_private(host)) {
            log_info(
                "the invite works only on the LAN; for the Internet, forward UDP port %u here and "
                "set --public-address",
                bound.port);
        }
    }
    invite.port = invite.has_port ? invite.port : bound.port;
    invite.fingerprint = key_fingerprint(key);
    printf("%s\n", invite_text(&invite).text);
    fflush(stdout);
}
