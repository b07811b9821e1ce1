#include "server/daemon/announce.h"

#include "base/log.h"
#include "proto/carom/interfaces.h"

#include <stdio.h>

void announce_invite(const Settings *settings, NetAddress bound, const NetPublicKey *key)
{
    Invite invite = settings->public_invite;
    if (settings->public_address == NULL) {
        NetAddress best = interfaces_best_address(bound);
        text_copy(invite.host, sizeof invite.host, net_address_host_text(best).text);
        if (net_address_is_loopback(best)) {
            log_info("the invite works only on this machine");
        } else if (address_is_private(best)) {
            log_info(
                "the invite works only on the LAN; for the Internet, forward UDP port %u here and "
                "set --public-address",
                bound.port);
        }
    }
    invite.port = invite.has_port ? invite.port : bound.port;
    invite.fingerprint = net_key_fingerprint(key);
    printf("%s\n", invite_text(&invite).text);
    fflush(stdout);
}
