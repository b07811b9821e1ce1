#include "server/hosting/port_map.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "proto/carom/interfaces.h"
#include "server/hosting/router.h"

#include <pthread.h>
#include <stdatomic.h>

/* If another machine has the outside port, the following ones are tried, up to this many in all. */
enum { OUTSIDE_PORTS = 8 };

#define LONGEST_RETRY_US (30 * SECOND_US)
#define RELEASE_TIMEOUT_US SECOND_US
#define POLL_US (20 * MS_US)

struct PortMap {
    PortMapDef def;
    atomic_int owners; /* the caller and the thread; the last one frees it */
    atomic_bool must_release;
    atomic_bool may_be_mapped;

    pthread_mutex_t lock;
    Reach reach; /* only the thread writes it, under the lock */

    /* Used only by the thread. */
    Router *router;
    Mapping udp;      /* with no outside port while there is no mapping */
    int64_t lapse_us; /* until then, a renewal that fails is tried again */
    uint16_t last_outside_port;
};

static void disown(PortMap *map)
{
    if (atomic_fetch_sub(&map->owners, 1) == 1) {
        pthread_mutex_destroy(&map->lock);
        free(map);
    }
}

static Mapping tcp_like(Mapping udp)
{
    udp.is_tcp = true;
    return udp;
}

/* A link has one port number, so both protocols must get the same one. */
static bool map_both(PortMap *map, uint16_t outside_port)
{
    Router *router = map->router;
    Mapping udp = {false, map->def.bound.port, outside_port, map->def.lease_seconds};
    if (!router->map(router, &udp)) {
        return false;
    }
    Mapping tcp = tcp_like(udp);
    bool has_tcp = map->def.has_tcp && router->map(router, &tcp);
    if (!map->def.has_tcp || (has_tcp && tcp.outside_port == udp.outside_port)) {
        map->udp = udp;
        return true;
    }
    if (has_tcp) {
        router->unmap(router, &tcp);
    }
    router->unmap(router, &udp);
    return false;
}

static bool map_some_port(PortMap *map)
{
    uint32_t first = map->last_outside_port != 0 ? map->last_outside_port : map->def.bound.port;
    map->may_be_mapped = true;
    for (uint32_t port = first;
         port < first + OUTSIDE_PORTS && port <= UINT16_MAX && !map->must_release; port++) {
        if (map_both(map, (uint16_t)port)) {
            return true;
        }
    }
    return false;
}

static void leave_router(PortMap *map)
{
    Router *router = map->router;
    if (router != NULL && map->udp.outside_port != 0) {
        Mapping tcp = tcp_like(map->udp);
        router->unmap(router, &map->udp);
        if (map->def.has_tcp) {
            router->unmap(router, &tcp);
        }
        log_info("the router has been told to close port %u", map->udp.outside_port);
    }
    if (router != NULL) {
        router->close(router);
    }
    map->router = NULL;
    map->udp = (Mapping){0};
    map->may_be_mapped = false;
}

static bool is_public(NetAddress address)
{
    return address.family == NET_FAMILY_IPV4 && !address_is_any(address) &&
           !address_is_private(address);
}

/* Maps with `map->router`. If that fails, it leaves the router. */
static void ask_router(PortMap *map, Reach *reach)
{
    if (map->router == NULL) {
        return;
    }
    reach->protocol = map->router->protocol;
    if (!map->router->outside_address(map->router, &reach->outside)) {
        reach->kind = REACH_NO_ROUTER;
    } else if (!is_public(reach->outside)) {
        reach->kind = REACH_SECOND_NAT;
    } else {
        reach->kind = map_some_port(map) ? REACH_MAPPED : REACH_REFUSED;
        reach->outside.port = map->udp.outside_port;
    }
    if (reach->kind != REACH_MAPPED) {
        leave_router(map);
    }
}

/* A failure changes nothing, so that one lost answer breaks no link that has been sent. */
static bool renew(PortMap *map, Reach *reach)
{
    Router *router = map->router;
    NetAddress outside;
    Mapping udp = {false, map->def.bound.port, map->udp.outside_port, map->def.lease_seconds};
    Mapping tcp = tcp_like(udp);
    if (!router->outside_address(router, &outside) || !is_public(outside) ||
        !router->map(router, &udp) || (map->def.has_tcp && !router->map(router, &tcp)) ||
        udp.outside_port != map->udp.outside_port || tcp.outside_port != udp.outside_port) {
        return false;
    }
    map->udp = udp;
    reach->outside = outside;
    reach->outside.port = udp.outside_port;
    return true;
}

static void map_afresh(PortMap *map, Reach *reach)
{
    leave_router(map);
    reach->kind = REACH_NO_ROUTER;
    map->router = nat_pmp_find();
    ask_router(map, reach);
    if (map->router == NULL && !map->must_release) {
        map->router = upnp_find(map->def.bound);
        ask_router(map, reach);
    }
    map->last_outside_port = map->udp.outside_port;
}

/* Returns how long to wait before the next call. */
static int64_t map_or_renew(PortMap *map, Reach *reach)
{
    bool is_renewed = map->router != NULL && renew(map, reach);
    bool may_last = map->router != NULL && clock_now_us() < map->lapse_us;
    if (!is_renewed && !may_last) {
        map_afresh(map, reach);
    }
    int64_t granted_s = map->udp.lease_seconds > 0 ? map->udp.lease_seconds : UINT32_MAX;
    int64_t third_us = min_int(granted_s, map->def.lease_seconds) * SECOND_US / 3;
    if (reach->kind != REACH_MAPPED || (!is_renewed && may_last)) {
        return min_int(third_us, LONGEST_RETRY_US);
    }
    map->lapse_us = clock_now_us() + 2 * third_us;
    return third_us;
}

static void publish(PortMap *map, Reach reach)
{
    if (reach.kind != map->reach.kind || !net_address_equal(reach.outside, map->reach.outside)) {
        log_info("%s", reach_describe(&reach).text);
    }
    pthread_mutex_lock(&map->lock);
    map->reach = reach;
    pthread_mutex_unlock(&map->lock);
}

static void *run_thread(void *context)
{
    PortMap *map = context;
    while (!map->must_release) {
        Reach reach = map->reach;
        int64_t wait_us = map_or_renew(map, &reach);
        int64_t next_us = clock_now_us() + wait_us;
        if (!map->must_release) {
            publish(map, reach);
        }
        while (!map->must_release && clock_now_us() < next_us) {
            clock_sleep_us(POLL_US);
        }
    }
    leave_router(map);
    disown(map);
    return NULL;
}

PortMap *port_map_start(const PortMapDef *def)
{
    PortMap *map = must_allocate(1, sizeof *map);
    map->def = *def;
    map->owners = 1;
    map->reach = reach_of_address(interfaces_best_address(def->bound), def->has_tcp);
    pthread_mutex_init(&map->lock, NULL);
    if (!def->may_ask || map->reach.kind != REACH_NOT_ASKED) {
        return map;
    }
    pthread_t thread;
    map->owners = 2;
    map->reach.kind = REACH_ASKING;
    if (pthread_create(&thread, NULL, run_thread, map) == 0) {
        pthread_detach(thread);
    } else {
        map->owners = 1;
        map->reach.kind = REACH_NOT_ASKED;
    }
    return map;
}

Reach port_map_reach(PortMap *map)
{
    pthread_mutex_lock(&map->lock);
    Reach reach = map->reach;
    pthread_mutex_unlock(&map->lock);
    return reach;
}

/* Starts to remove the mapping. Returns whether the router no longer has one. NULL is allowed. */
static bool port_map_release(PortMap *map)
{
    if (map != NULL) {
        map->must_release = true;
    }
    return map == NULL || !map->may_be_mapped;
}

void port_map_free(PortMap *map)
{
    for (int64_t end_us = clock_now_us() + RELEASE_TIMEOUT_US;
         !port_map_release(map) && clock_now_us() < end_us;) {
        clock_sleep_us(POLL_US / 4);
    }
    if (map != NULL) {
        disown(map);
    }
}
