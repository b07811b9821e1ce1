/* A Router by NAT-PMP (RFC 6886), which asks the default gateway. */
#include "base/clock.h"
#include "base/memory.h"
#include "server/hosting/router.h"

#include <natpmp.h>
#include <poll.h>

/* Time for libnatpmp to ask three times. By itself it would go on for two minutes. */
#define ANSWER_TIMEOUT_US SECOND_US

typedef struct NatPmp {
    Router router;
    natpmp_t client;
} NatPmp;

/* Returns 0, or libnatpmp's error. */
static int await_answer(NatPmp *self, int type, natpmpresp_t *answer)
{
    int result = NATPMP_TRYAGAIN;
    for (int64_t end_us = clock_now_us() + ANSWER_TIMEOUT_US;
         result == NATPMP_TRYAGAIN && clock_now_us() < end_us;) {
        poll(&(struct pollfd){self->client.s, POLLIN}, 1, 50);
        result = readnatpmpresponseorretry(&self->client, answer);
    }
    return result == 0 && answer->type != type ? NATPMP_ERR_UNSUPPORTEDOPCODE : result;
}

static bool outside_address(Router *router, NetAddress *address)
{
    NatPmp *self = (NatPmp *)router;
    natpmpresp_t answer = {0};
    int result = sendpublicaddressrequest(&self->client);
    result = result < 0 ? result : await_answer(self, NATPMP_RESPTYPE_PUBLICADDRESS, &answer);
    *address = result == 0 ? net_address_ipv4(ntohl(answer.pnu.publicaddress.addr.s_addr), 0)
                           : (NetAddress){0};
    /* That failure is how a router says that it has no address on the Internet. */
    return result == 0 || result == NATPMP_ERR_NETWORKFAILURE;
}

static bool map(Router *router, Mapping *mapping)
{
    NatPmp *self = (NatPmp *)router;
    natpmpresp_t answer = {0};
    if (sendnewportmappingrequest(
            &self->client, mapping->is_tcp ? NATPMP_PROTOCOL_TCP : NATPMP_PROTOCOL_UDP,
            mapping->inside_port, mapping->outside_port, mapping->lease_seconds) < 0 ||
        await_answer(
            self, mapping->is_tcp ? NATPMP_RESPTYPE_TCPPORTMAPPING : NATPMP_RESPTYPE_UDPPORTMAPPING,
            &answer) != 0) {
        return false;
    }
    mapping->outside_port = answer.pnu.newportmapping.mappedpublicport;
    mapping->lease_seconds = answer.pnu.newportmapping.lifetime;
    return true;
}

/* A mapping with no lease is a request to remove it. */
static void unmap(Router *router, const Mapping *mapping)
{
    map(router, &(Mapping){mapping->is_tcp, mapping->inside_port});
}

static void close_router(Router *router)
{
    closenatpmp(&((NatPmp *)router)->client);
    free(router);
}

Router *nat_pmp_find(void)
{
    NatPmp *self = must_allocate(1, sizeof *self);
    self->router = (Router){"NAT-PMP", outside_address, map, unmap, close_router};
    if (initnatpmp(&self->client, false, 0) != 0 ||
        !outside_address(&self->router, &(NetAddress){0})) {
        close_router(&self->router);
        return NULL;
    }
    return &self->router;
}
