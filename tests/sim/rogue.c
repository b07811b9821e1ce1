#include "tests/sim/rogue.h"

static bool trust_any(void *context, const Fingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

static void on_datagram(void *context, Address from, Bytes datagram)
{
    Rogue *rogue = context;
    dial_on_datagram(&rogue->dial, from, datagram, rogue->sim->now_us);
}

static void on_connected(void *context, PeerId peer, Address address)
{
    (void)peer;
    (void)address;
    Rogue *rogue = context;
    dial_on_connected(&rogue->dial, rogue->sim->now_us);
}

static void on_message(void *context, PeerId peer, Lane lane, Bytes bytes)
{
    (void)peer;
    dial_on_message(&((Rogue *)context)->dial, lane, bytes);
}

void rogue_start(Rogue *rogue, Sim *sim, Address address, const Join *join)
{
    rogue->sim = sim;
    rogue->config = (ClientConfig){
        .link = sim_link_open(sim->network, address, 1),
        .catalog = &sim->catalog,
        .server = sim->config.link->address,
        .key = key_generate(),
        .join = *join,
        .observer.trust = trust_any,
    };
    dial_start(&rogue->dial, &rogue->config, "", sim->now_us);
}

void rogue_update(Rogue *rogue)
{
    const LinkHandler handler = {rogue, on_datagram, NULL, on_connected, on_message, NULL};
    link_poll(rogue->config.link, rogue->sim->now_us, &handler);
    dial_update(&rogue->dial, rogue->sim->now_us);
}

void rogue_dial(Rogue *rogue, Sim *sim, DialStage stage)
{
    rogue_start(rogue, sim, (Address){0xC0000299, 666}, &(Join){0});
    while (rogue->dial.stage < stage) {
        sim_run(sim, 0.001);
        rogue_update(rogue);
    }
    sim_run(sim, 0.01);
}

void rogue_send(Rogue *rogue, Lane lane, Bytes plain)
{
    channel_send(&rogue->dial.channel, rogue->config.link, rogue->dial.peer, lane, plain);
}
