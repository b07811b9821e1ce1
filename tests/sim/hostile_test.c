#include "tests/sim/fixture.h"
#include "tests/sim/rogue.h"

#include "proto/tick_packet.h"

TestSuite(hostile, .init = open_sim, .fini = close_sim);

static const Drops *server_drops(void)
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

/* Someone on the path: after each tick packet, sends it again, altered, cut, and on the wrong lane.
 */
static void meddle(void *context, PeerId peer, Lane lane, Bytes bytes)
{
    Link *link = context;
    uint8_t altered[MAX_MESSAGE_BYTES];
    if (lane == LANE_TICK) {
        memcpy(altered, bytes.data, bytes.size);
        altered[random_below(&sim->random, (uint32_t)bytes.size)] ^= 0x10;
        link_send(link, peer, lane, bytes);
        link_send(link, peer, lane, (Bytes){altered, bytes.size});
        link_send(link, peer, lane,
                  (Bytes){bytes.data, random_below(&sim->random, (uint32_t)bytes.size)});
        link_send(link, peer, LANE_CONTROL, bytes);
    }
}

Test(hostile, replayed_and_forged_packets_are_counted_and_change_nothing)
{
    Player *a = sim_add(sim, &(Weather){.rtt_ms = 100, .jitter_ms = 10});
    Player *b = sim_add(sim, &bad_weather);
    sim_run(sim, 3);
    sim_link_set_tap(a->config.link, meddle, a->config.link);
    sim_link_set_tap(sim->config.link, meddle, sim->config.link);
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
    InputPacket packet = {.stream = 1, .first = first, .count = MAX_PACKET_TICKS};
    for (uint32_t i = 0; i < packet.count; i++) {
        packet.inputs[i].axis = axis;
    }
    uint8_t buffer[MAX_TICK_PACKET_BYTES];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&packet, &writer);
    rogue_send(rogue, LANE_TICK, written_bytes(&writer));
}

Test(hostile, a_client_moves_only_its_own_seat_whatever_it_sends)
{
    Player *victim = sim_add(sim, &bad_weather);
    victim->holds_still = true;
    victim->held.axis = AXIS_MAX;
    sim_run(sim, 3);
    Rogue rogue;
    rogue_dial(&rogue, sim, DIAL_DONE);
    send_inputs(&rogue, victim->last_tick, 0);
    sim_run(sim, 2);
    assert_near(sim_view(victim).movers[1].position.y, 48, 1);

    uint8_t buffer[64];
    for (int i = 0; i < 3000; i++) {
        Bytes junk = random_bytes(buffer, sizeof buffer);
        buffer[0] |= 0x40; /* not the goodbye */
        rogue_send(&rogue, i % 3 == 0 ? LANE_CONTROL : LANE_TICK, junk);
        sim_run(sim, 0.005);
        require(fabsf(sim_view(victim).movers[0].position.y - 552) < 0.01f, "packet %d", i);
    }
    assert_running(victim);
    cr_assert(stats_of(victim)->desyncs == 0 && server_drops()->malformed > 2000);
    link_free(rogue.config.link);
}

Test(hostile, far_ticks_and_floods_are_dropped_and_counted)
{
    Player *player = sim_add(sim, &bad_weather);
    sim_run(sim, 3);
    Rogue rogue;
    rogue_dial(&rogue, sim, DIAL_DONE);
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
    link_free(rogue.config.link);
}

Test(hostile, junk_and_connects_without_a_cookie_are_counted)
{
    Link *stranger = sim_link_open(sim->network, (Address){0xC0000298, 1}, 100);
    uint8_t buffer[400];
    for (uint32_t i = 0; i < 100; i++) {
        link_send_datagram(stranger, sim->config.link->address,
                           random_bytes(buffer, sizeof buffer));
        link_connect(stranger, sim->config.link->address, i);
    }
    Player *player = sim_add(sim, &bad_weather);
    sim_run(sim, 3);
    cr_assert(server_drops()->junk == 100 && server_drops()->bad_cookies == 100);
    assert_running(player);
    link_free(stranger);
}

static void note_disconnected(void *context, PeerId peer)
{
    (void)peer;
    *(bool *)context = true;
}

Test(hostile, an_abandoned_handshake_is_reset_after_five_seconds)
{
    Rogue rogue;
    rogue_dial(&rogue, sim, DIAL_HANDSHAKE);
    bool is_reset = false;
    const LinkHandler handler = {.context = &is_reset, .disconnected = note_disconnected};
    for (int i = 0; i < 2; i++) {
        sim_run(sim, i == 0 ? 4.5 : 1);
        link_poll(rogue.config.link, sim->now_us, &handler);
        cr_assert_eq(is_reset, i == 1);
    }
    link_free(rogue.config.link);
}
