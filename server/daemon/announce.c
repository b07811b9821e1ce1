#include "server/daemon/announce.h"

#include <stdio.h>

static void warn_of_reach(const Reach *reach)
{
    if (reach->kind == REACH_THIS_MACHINE) {
        log_info("the invite works only on this machine");
    } else if (reach->kind == REACH_NOT_ASKED) {
        log_info("the invite works only on the LAN; for the Internet, give --map-port, or forward "
                 "%s port %u here and set --public-address",
                 reach->has_tcp ? "UDP and TCP" : "UDP", reach->inside.port);
    }
}

void announce_invite(const Daemon *daemon, NetAddress *announced)
{
    const Settings *settings = &daemon->settings;
    Reach reach = port_map_reach(daemon->port_map);
    NetAddress address = reach_address(&reach);
    if (reach.kind == REACH_ASKING || net_address_equal(address, *announced)) {
        return;
    }
    *announced = address;
    Invite invite = daemon_invite(daemon);
    if (settings->front_url != NULL) {
        return; /* its invite would get nobody in */
    }
    if (settings->public_invite.host[0] == '\0') {
        warn_of_reach(&reach);
    }
    printf("%s\n", invite_text(&invite).text);
    if (daemon->web.gateway != NULL) {
        printf("%s\n", invite_link(&invite, daemon->config.page_url).text);
    }
    fflush(stdout);
}
