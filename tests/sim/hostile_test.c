#include "tests/sim/fixture.h"
#include "tests/sim/sim_rogue.h"

#include "proto/transport/transport.h"

TestSuite(hostile, .init = open_sim, .fini = close_sim);

static const NetDrops *server_drops(void)
{
    return &server_stats(sim->server)->drops;
}

static Bytes random_bytes(uint8_t *buffer, uint32_t most)
{
    uint32_t size = random_below(&sim->random, most);
    for (uint32_t i = 0; i < size; i++) {
        buffer[i] = (uint8_t)random_next(&sim->random);
    }
    return (Bytes){buffer, size};
}

/* Someone on the path: after each tick packet, sends it again, altered, cut, and on the wrong
 * channel.
 */
static void meddle(void *context, NetPeer peer, NetChannel channel, Bytes bytes)
{
    NetTransport *transport = context;
    uint8_t altered[NET_MAX_PACKET_SIZE];
    if (channel == NET_CHANNEL_UNRELIABLE) {
        memcpy(altered, bytes.data, bytes.size);
        altered[random_below(&sim->random, (uint32_t)bytes.size)] ^= 0x10;
        transport_send(transport, peer, channel, bytes);
        transport_send(transport, peer, channel, (Bytes){altered, bytes.size});
        transport_send(transport, peer, channel,
                       (Bytes){bytes.data, random_below(&sim->random, (uint32_t)bytes.size)});
        transport_send(transport, peer, NET_CHANNEL_RELIABLE, bytes);
    }
}

Test(hostile, replayed_and_forged_packets_are_counted_and_change_nothing)
{
    Player *a = sim_add(sim, &(NetConditions){.rtt_ms = 100, .jitter_ms = 10});
    Player *b = sim_add(sim, &bad_link);
    sim_run(sim, 3);
    static Tap taps[2];
    tap_attach(&taps[0], a->config.transport, meddle, a->config.transport);
    tap_attach(&taps[1], sim->config.transport, meddle, sim->config.transport);
    sim_run(sim, 30);
    assert_played_cleanly(a);
    assert_played_cleanly(b);
    assert_agree(a, b, 0, 1800);
    cr_assert(server_drops()->replayed > 1700 && server_drops()->forged > 5000 &&
              server_drops()->over_rate == 0);
    cr_assert(stats_of(a)->drops.replayed > 1700 && stats_of(a)->drops.forged > 5000);
    cr_assert_eq(stats_of(a)->late_inputs, 0);
}

static void send_inputs(Rogue *rogue, Tick first, uint16_t axis)
{
    rogue_send_inputs(rogue, first, TICKS_PER_SECOND, &(Input){axis});
}

Test(hostile, a_client_moves_only_its_own_seat_whatever_it_sends)
{
    Player *victim = sim_add(sim, &bad_link);
    victim->holds_still = true;
    victim->held.axis = AXIS_MAX;
    sim_run(sim, 3);
    Rogue rogue;
    sim_rogue_connect(&rogue, sim, CONNECT_DONE);
    sim_run(sim, 0.1);
    rogue.stream++; /* the match has started again with it */
    while (sim_view(victim).scoreboard.phase != PHASE_PLAY ||
           victim->frame.view.scoreboard.phase_ticks < 30) {
        cr_assert_lt(sim->now_us, 10 * SECOND_US);
        send_inputs(&rogue, victim->last_tick, 0);
        sim_run(sim, 0.5);
    }
    assert_near(sim_view(victim).movers[1].position.y, 48, 1);

    uint8_t buffer[64];
    for (int i = 0; i < 3000; i++) {
        Bytes junk = random_bytes(buffer, sizeof buffer);
        buffer[0] |= 0x40; /* not the goodbye */
        rogue_send(&rogue, i % 3 == 0 ? NET_CHANNEL_RELIABLE : NET_CHANNEL_UNRELIABLE, junk);
        sim_run(sim, 0.005);
        require(fabsf(sim_view(victim).movers[0].position.y - 552) < 0.01f, "packet %d", i);
    }
    assert_running(victim);
    cr_assert(stats_of(victim)->desyncs == 0 && server_drops()->malformed > 2000);
    sim_rogue_close(&rogue);
}

Test(hostile, far_ticks_and_floods_are_dropped_and_counted)
{
    Player *player = sim_add(sim, &bad_link);
    sim_run(sim, 3);
    Rogue rogue;
    sim_rogue_connect(&rogue, sim, CONNECT_DONE);
    send_inputs(&rogue, player->last_tick + 100, 0);
    send_inputs(&rogue, player->last_tick - 20000, 0);
    sim_run(sim, 2);
    cr_assert_eq(server_drops()->out_of_window, 2);
    assert_near(sim_view(player).movers[1].position.y, 300, 1);

    for (int i = 0; i < 1000; i++) {
        send_inputs(&rogue, player->last_tick, 0);
    }
    sim_run(sim, 0.01);
    cr_assert_eq(server_drops()->over_rate, 1000 - 240);
    for (int i = 0; i < 1000; i++) {
        send_inputs(&rogue, player->last_tick, 0);
    }
    wire_send(&rogue.attempt.channel, WireToServer_fields,
              &(WireToServer){.which_kind = WireToServer_leave_tag});
    sim_run(sim, 0.01);
    cr_assert_eq(server_stats(sim->server)->connected_members, 1, "its goodbye is still heard");
    sim_rogue_close(&rogue);
}

Test(hostile, junk_and_connects_without_a_cookie_are_counted)
{
    NetTransport *stranger =
        net_sim_transport_create(sim->network, net_address_ipv4(0xC0000298, 1), 100);
    uint8_t buffer[400];
    for (uint32_t i = 0; i < 100; i++) {
        transport_send_datagram(stranger, sim->config.transport->address,
                                random_bytes(buffer, sizeof buffer));
        transport_connect(stranger, sim->config.transport->address, i);
    }
    Player *player = sim_add(sim, &bad_link);
    sim_run(sim, 3);
    cr_assert(server_drops()->junk == 100 && server_drops()->bad_cookies == 100);
    assert_running(player);
    net_transport_destroy(stranger);
}

static void note_disconnected(void *context, NetPeer peer)
{
    (void)peer;
    *(bool *)context = true;
}

Test(hostile, an_abandoned_handshake_is_reset_after_five_seconds)
{
    Rogue rogue;
    sim_rogue_connect(&rogue, sim, CONNECT_HANDSHAKE);
    bool is_reset = false;
    const NetTransportHandler handler = {.context = &is_reset, .disconnected = note_disconnected};
    for (int i = 0; i < 2; i++) {
        sim_run(sim, i == 0 ? 4.5 : 1);
        transport_poll(rogue.context.def.transport, sim->now_us, &handler);
        cr_assert_eq(is_reset, i == 1);
    }
    sim_rogue_close(&rogue);
}

static void count_replies(void *context, NetAddress from, const void *data, size_t size)
{
    (void)from;
    *(uint32_t *)context += hello_read_reply((Bytes){data, size}, &(HelloReply){0});
}

/* Sends hellos from the rogue's address, and returns how many were answered. */
static uint32_t send_hellos(const Rogue *rogue, uint32_t cookie, uint32_t count, bool are_repeats)
{
    NetTransport *transport = rogue->context.def.transport;
    Hello hello = rogue->attempt.hello;
    for (uint32_t i = 0; i < count; i++) {
        hello = are_repeats ? hello : hello_start(&(Handshake){0}, &rogue->context.def.key, cookie);
        hello_send(transport, rogue->attempt.address, &hello);
    }
    sim_run(sim, 0.1);
    uint32_t replies = 0;
    transport_poll(transport, sim->now_us, &(NetTransportHandler){&replies, count_replies});
    return replies;
}

Test(hostile, a_hello_needs_the_cookie_and_one_address_gets_only_so_many_key_agreements)
{
    Rogue rogue;
    sim_rogue_connect(&rogue, sim, CONNECT_HANDSHAKE);
    uint32_t cookie = rogue.attempt.hello.cookie;
    send_hellos(&rogue, cookie, 0, false);
    cr_assert_eq(send_hellos(&rogue, cookie + 1, 10, false), 0);
    cr_assert_eq(server_stats(sim->server)->drops.bad_cookies, 10);

    uint32_t answered = send_hellos(&rogue, cookie, 200, false);
    cr_assert_eq(answered + 1, sim->config.max_per_address + 64);
    cr_assert_eq(send_hellos(&rogue, cookie, 5, true), 5, "a repeat costs no key agreement");
    Player *neighbour = sim_add(sim, &(NetConditions){0});
    sim_run(sim, 5.5);
    assert_running(neighbour);
    cr_assert_eq(send_hellos(&rogue, cookie, 10, false), 10, "the abandoned ones have expired");
    sim_rogue_close(&rogue);
}
