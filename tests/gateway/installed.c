/* A program outside the tree, which check-net-install.sh links against carom-net-web. */
#include <carom/net_web.h>

#include <stdio.h>

int main(void)
{
    NetFailure failure = {0};
    NetAddress loopback;
    net_address_parse("127.0.0.1", 0, &loopback);
    NetEnetDef udp = net_enet_server_def(loopback);
    NetTransport *enet = net_enet_create(&udp, &failure);
    NetWebDef def = net_web_def(enet);
    NetWeb *web = enet != NULL ? net_web_create(&def, &failure) : NULL;
    if (web == NULL) {
        fprintf(stderr, "%s\n", failure.text);
        return 1;
    }
    printf("%s and %s on %s\n", net_web_webrtc(web)->ops->name, net_web_websocket(web)->ops->name,
           net_address_text(enet->address).text);
    net_web_destroy(web);
    net_transport_destroy(enet);
    return 0;
}
