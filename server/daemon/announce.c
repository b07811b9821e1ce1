#include "server/daemon/announce.h"

#include "base/log.h"
#include "proto/carom/interfaces.h"

#include <stdio.h>

void announce_invite(const Settings *settings, Address bound, const PublicKey *key)
{
    Invite invite = settings->public_invite;
    if (settings->public_address == NULL) {
        uint32_t host = interfaces_best_host(bound.host);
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
