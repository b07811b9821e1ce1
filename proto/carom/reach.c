#include "proto/carom/reach.h"

Reach reach_of_address(NetAddress inside, bool has_tcp)
{
    return (Reach){net_address_is_loopback(inside) ? REACH_THIS_MACHINE
                   : address_is_private(inside)    ? REACH_NOT_ASKED
                                                   : REACH_PUBLIC,
                   inside, .has_tcp = has_tcp};
}

NetAddress reach_address(const Reach *reach)
{
    return reach->kind == REACH_MAPPED ? reach->outside : reach->inside;
}

bool reach_is_worldwide(const Reach *reach)
{
    return reach->kind == REACH_PUBLIC || reach->kind == REACH_MAPPED;
}

Error reach_describe(const Reach *reach)
{
    static const char *const causes[] = {
        [REACH_NOT_ASKED] = "the router has not been asked to open the port",
        [REACH_NO_ROUTER] = "no router answered by UPnP or NAT-PMP",
        [REACH_REFUSED] = "the router refused to open the port",
    };
    const char *protocols = reach->has_tcp ? "UDP and TCP" : "UDP";
    Error words;
    if (reach->kind == REACH_THIS_MACHINE) {
        fail(&words, "Only this computer can join.");
    } else if (reach->kind == REACH_PUBLIC) {
        fail(&words, "Anyone can join, if this computer's firewall lets in %s port %u.", protocols,
             reach->inside.port);
    } else if (reach->kind == REACH_MAPPED) {
        fail(&words, "Anyone can join: the router has opened %s port %u, by %s, while you host.",
             protocols, reach->outside.port, reach->protocol);
    } else if (reach->kind == REACH_ASKING) {
        fail(&words, "Your network can join. Asking the router to let in everyone else…");
    } else if (reach->kind == REACH_SECOND_NAT) {
        fail(&words,
             "Only your network can join: the router has no public address, so it is behind "
             "a carrier's NAT or a second router. Meet in a private room on any Carom "
             "server instead.");
    } else {
        fail(&words,
             "Only your network can join: %s. Forward %s port %u to %s and put your public address "
             "in the invite, or meet in a private room on any Carom server.",
             causes[reach->kind], protocols, reach->inside.port,
             net_address_host_text(reach->inside).text);
    }
    return words;
}
