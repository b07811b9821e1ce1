#include "tests/sim/sim_rogue.h"

#include "game/netcode.h"

void sim_rogue_start(Rogue *rogue, Sim *sim, NetAddress address, const Join *join)
{
    uint8_t buffer[Join_size];
    ByteWriter request = BYTE_WRITER(buffer);
    protobuf_encode(Join_fields, join, &request);
    NetGame game = netcode_game(sim->catalog.simulation_id);
    NetClientDef def =
        net_client_def(&game, net_sim_transport_create(sim->network, address, NET_CLIENT_PEERS),
                       sim->config.transport->address);
    def.request = request.data;
    def.request_size = request.size;
    rogue_start(rogue, &def, sim->now_us);
}

void sim_rogue_connect(Rogue *rogue, Sim *sim, ConnectStage stage)
{
    sim_rogue_start(rogue, sim, net_address_ipv4(0xC0000299, 666), &(Join){0});
    rogue->ignores_handshake = stage < CONNECT_DONE;
    for (int ms = 0; rogue->attempt.stage < stage && ms < 5000; ms++) {
        sim_run(sim, 0.001);
        rogue_update(rogue, sim->now_us);
    }
    sim_run(sim, 0.01);
}

void sim_rogue_close(Rogue *rogue)
{
    net_transport_destroy(rogue->context.def.transport);
}
