/* Real ENet over a bad link, which the simulated network only imitates. */
#include "tests/netcode/synthetic.h"
#include "tests/unit/check.h"

enum { LOOPBACK = 0x7F000001, PATIENCE_US = 120000000 };

Test(lag_proxy, a_state_of_1_mib_arrives_and_is_repaired_over_enet_with_loss)
{
    const SyntheticLevel level = {1 << 20, 4};
    NetGame game = synthetic_game(30, level);
    game.save_interval = 10;
    NetEnetDef udp = net_enet_server_def(net_address_ipv4(LOOPBACK, 0));
    NetServerDef server_def = net_server_def(&game, net_enet_create(&udp, NULL));
    NetServer *server = net_server_create(&server_def, net_clock_us(), NULL);
    cr_assert_not_null(net_room_create(server, &(NetStart){{1, &level, sizeof level}}, NULL));
    NetLagProxy *proxy = net_lag_proxy_create(
        &(NetLagProxyDef){server_def.transports[0]->address, {100, 10, 5}, .seed = 1}, NULL);
    udp = net_enet_client_def(net_lag_proxy_address(proxy));
    NetClientDef def =
        net_client_def(&game, net_enet_create(&udp, NULL), net_lag_proxy_address(proxy));
    NetClient *client = net_client_create(&def, net_clock_us(), NULL);

    const NetClientStatus *status = net_client_status(client);
    bool is_corrupted = false;
    for (int64_t end_us = net_clock_us() + PATIENCE_US; status->stats.repairs == 0;) {
        require(net_clock_us() < end_us && status->phase != NET_PHASE_ENDED, "no repair: %s",
                status->failure.text);
        net_transport_wait(def.transport, 1000);
        net_server_update(server, net_clock_us());
        net_lag_proxy_update(proxy, net_clock_us());
        net_client_update(client, net_clock_us());
        if (status->stats.hashes_checked > 0 && !is_corrupted) {
            net_client_corrupt(client, synthetic_corrupt, NULL);
            is_corrupted = true;
        }
    }
    cr_assert(status->stats.snapshot_bytes > 1000000 && status->stats.desyncs == 1);
    net_client_destroy(client);
    net_server_destroy(server);
    net_lag_proxy_destroy(proxy);
    net_transport_destroy(def.transport);
    net_transport_destroy(server_def.transports[0]);
}
