/* What <carom/net_web.h> says to a program that uses it wrongly. tests/e2e has the rest. */
#include "base/memory.h"
#include "proto/transport/web/sockets.h"
#include "tests/unit/check.h"

#include <carom/net_web.h>
#include <unistd.h>

static NetTransport *enet;
static NetWebDef def;
static NetFailure failure;

/* The UDP port is taken from those whose TCP port is free. */
static void open_enet(void)
{
    for (NetWeb *web = NULL; web == NULL; net_web_destroy(web)) {
        net_transport_destroy(enet);
        NetEnetDef socket = net_enet_server_def(net_address_ipv4(0x7F000001, 0));
        enet = must_have(net_enet_create(&socket, NULL));
        def = net_web_def(enet);
        web = net_web_create(&def, &failure);
        require(web != NULL || failure.error == NET_ERROR_SOCKET, "%s", failure.text);
    }
}

static void close_enet(void)
{
    net_transport_destroy(enet);
}

static void assert_refused(NetError error, const char *text)
{
    cr_assert_null(net_web_create(&def, &failure));
    cr_assert_eq(failure.error, error, "%s", failure.text);
    assert_contains(failure.text, text);
}

TestSuite(gateway, .init = open_enet, .fini = close_enet);

Test(gateway, each_mistake_in_the_definition_is_named)
{
    def.certificate = "-----BEGIN NOTHING-----";
    assert_refused(NET_ERROR_BAD_ARGUMENT, "private key with its certificate");
    def.version = "1\"}";
    assert_refused(NET_ERROR_BAD_DEFINITION, "NetWebDef.version");
    def = (NetWebDef){enet};
    assert_refused(NET_ERROR_BAD_DEFINITION, "start from net_web_def");
    def = net_web_def(NULL);
    assert_refused(NET_ERROR_BAD_DEFINITION, "net_enet_create");
}

Test(gateway, a_taken_port_and_a_second_gateway_are_named)
{
    int taken = socket_open(SOCK_STREAM, enet->address, NULL);
    assert_refused(NET_ERROR_SOCKET, "cannot open TCP 127.0.0.1:");
    close(taken);
    NetWeb *first = must_have(net_web_create(&def, NULL));
    assert_refused(NET_ERROR_BAD_DEFINITION, "only one");
    net_web_destroy(first);
}
