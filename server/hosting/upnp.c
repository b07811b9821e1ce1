/* A Router by UPnP's Internet Gateway Device, which is found by multicast. */
#include "base/memory.h"
#include "server/hosting/router.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <string.h>

enum { DISCOVERY_MS = 1000, MULTICAST_HOPS = 2, ONLY_PERMANENT_LEASES = 725 };

typedef struct Upnp {
    Router router;
    struct UPNPUrls urls;
    struct IGDdatas device;
    char own_address[64];
} Upnp;

typedef struct Decimal {
    char text[12];
} Decimal;

static Decimal decimal(uint32_t number)
{
    Decimal out;
    text_format(out.text, sizeof out.text, "%u", number);
    return out;
}

static const char *protocol_of(const Mapping *mapping)
{
    return mapping->is_tcp ? "TCP" : "UDP";
}

static bool outside_address(Router *router, NetAddress *address)
{
    const Upnp *self = (Upnp *)router;
    char text[64] = "";
    int result =
        UPNP_GetExternalIPAddress(self->urls.controlURL, self->device.first.servicetype, text);
    *address = (NetAddress){0};
    net_address_parse(text, 0, address);
    return result != UPNPCOMMAND_HTTP_ERROR;
}

static int add_mapping(const Upnp *self, const Mapping *mapping, uint32_t lease_seconds)
{
    return UPNP_AddPortMapping(self->urls.controlURL, self->device.first.servicetype,
                               decimal(mapping->outside_port).text,
                               decimal(mapping->inside_port).text, self->own_address, "Carom",
                               protocol_of(mapping), NULL, decimal(lease_seconds).text);
}

static bool map(Router *router, Mapping *mapping)
{
    const Upnp *self = (Upnp *)router;
    int result = add_mapping(self, mapping, mapping->lease_seconds);
    return (result == ONLY_PERMANENT_LEASES ? add_mapping(self, mapping, 0) : result) == 0;
}

static void unmap(Router *router, const Mapping *mapping)
{
    const Upnp *self = (Upnp *)router;
    UPNP_DeletePortMapping(self->urls.controlURL, self->device.first.servicetype,
                           decimal(mapping->outside_port).text, protocol_of(mapping), NULL);
}

static void close_router(Router *router)
{
    FreeUPNPUrls(&((Upnp *)router)->urls);
    free(router);
}

/* Whether one of the devices is a gateway, connected or not. */
static bool choose_gateway(Upnp *self, struct UPNPDev *devices)
{
#if MINIUPNPC_API_VERSION >= 18
    int kind = UPNP_GetValidIGD(devices, &self->urls, &self->device, self->own_address,
                                sizeof self->own_address, NULL, 0);
    return kind >= 1 && kind <= 3;
#else
    int kind = UPNP_GetValidIGD(devices, &self->urls, &self->device, self->own_address,
                                sizeof self->own_address);
    return kind >= 1 && kind <= 2;
#endif
}

Router *upnp_find(NetAddress bound)
{
    NetAddressText interface = net_address_host_text(bound);
    struct UPNPDev *devices =
        upnpDiscover(DISCOVERY_MS, address_is_any(bound) ? NULL : interface.text, "",
                     UPNP_LOCAL_PORT_ANY, false, MULTICAST_HOPS, NULL);
    Upnp *self = must_allocate(1, sizeof *self);
    self->router = (Router){"UPnP", outside_address, map, unmap, close_router};
    bool is_found = devices != NULL && choose_gateway(self, devices);
    freeUPNPDevlist(devices);
    if (!is_found) {
        close_router(&self->router);
        return NULL;
    }
    if (!address_is_any(bound)) {
        text_copy(self->own_address, sizeof self->own_address, interface.text);
    }
    return &self->router;
}
