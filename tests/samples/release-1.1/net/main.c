/* The command line, and the server. */
#include "snakes.h"

#include <stdio.h>
#include <string.h>

int report_failure(const NetFailure *failure)
{
    fprintf(stderr, "snakes: %s\n", failure->text);
    return 1;
}

/* It runs until it is killed, or fails to start. */
int run_server(NetAddress address)
{
    NetFailure failure;
    NetEnetDef udp = net_enet_server_def(address);
    NetTransport *transport = net_enet_create(&udp, &failure);
    NetServerDef def = net_server_def(&snakes_game, transport);
    NetServer *server = transport ? net_server_create(&def, net_clock_us(), &failure) : NULL;
    if (server && net_room_create(server, &(NetStart){.level.slot_count = MAX_SNAKES}, &failure)) {
        fprintf(stderr, "Serving on %s\n", net_address_text(transport->address).text);
        for (;;) {
            int64_t next_us = net_server_update(server, net_clock_us());
            net_transport_wait(transport, next_us - net_clock_us());
        }
    }
    net_server_destroy(server);
    net_transport_destroy(transport);
    return report_failure(&failure);
}

int main(int argc, char **argv)
{
    NetAddress address;
    if (argc == 2 && strcmp(argv[1], "--selftest") == 0) {
        return run_selftest();
    }
    if (argc == 3 && strcmp(argv[1], "--serve") == 0 &&
        net_address_parse(argv[2], 7000, &address)) {
        return run_server(address);
    }
    if (argc == 2 && net_address_parse(argv[1], 7000, &address)) {
        return run_client(address);
    }
    fputs("Usage: snakes IP[:PORT] | --serve IP[:PORT] | --selftest\n", stderr);
    return 2;
}
