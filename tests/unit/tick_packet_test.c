/* The tick packets, with Carom's input codec. */
#include "game/netcode.h"
#include "proto/tick_packet.h"
#include "tests/unit/check.h"

enum { RING_TICKS = 64 };

static const NetAllocator heap;
static GameSpec game;
static InputRing sent_inputs, got_inputs;

static void close_rings(void)
{
    input_ring_release(&sent_inputs, &heap);
    input_ring_release(&got_inputs, &heap);
}

/* Both start as zeros. */
static void open_rings(uint32_t slot_count)
{
    close_rings();
    require(input_ring_init(&sent_inputs, &heap, &game, slot_count, RING_TICKS) &&
                input_ring_init(&got_inputs, &heap, &game, slot_count, RING_TICKS),
            "no memory");
}

static void open_game(void)
{
    NetGame def = netcode_game(1);
    cr_assert(game_spec_init(&game, &def, NULL));
    open_rings(1);
}

TestSuite(tick_packet, .init = open_game, .fini = close_rings);

static Input *input_at(const InputRing *ring, Tick tick, uint32_t slot)
{
    return (Input *)(void *)input_ring_input(ring, tick, slot);
}

static bool are_rings_equal(void)
{
    return memcmp(sent_inputs.rows, got_inputs.rows, RING_TICKS * sent_inputs.row_size) == 0;
}

static Input wander(Input input, uint32_t *random)
{
    uint32_t kind = random_below(random, 6);
    if (kind < 2) {
        uint32_t most = kind == 0 ? 70 : 4;
        input.axis = (uint16_t)clamp_int(
            (int64_t)input.axis + random_below(random, 2 * most) - most, 0, AXIS_MAX);
    } else if (kind == 2) {
        input.axis = (uint16_t)random_below(random, AXIS_MAX + 1);
    }
    if (random_below(random, 5) == 0) {
        input.buttons = (uint16_t)random_below(random, 1 << BUTTONS_BITS);
    }
    return input;
}

Test(tick_packet, inputs_survive_the_trip_and_the_wrap_of_ticks)
{
    uint32_t random = 1;
    for (Tick first = UINT32_MAX - 500; first != 500; first++) {
        InputPacket sent = {(uint8_t)first, first, 0, random_below(&random, game.max_packet_ticks)};
        open_rings(1);
        for (Tick tick = first; tick != first + sent.count; tick++) {
            *input_at(&sent_inputs, tick, 0) =
                wander(*input_at(&sent_inputs, tick - 1, 0), &random);
        }
        uint8_t buffer[500];
        ByteWriter writer = BYTE_WRITER(buffer);
        input_packet_write(&game, &sent, &sent_inputs, &writer);
        InputPacket got = {0};
        require(input_packet_read(&game, written_bytes(&writer), first + 30000, &got, &got_inputs),
                "tick %u", first);
        require(got.stream == sent.stream && got.acknowledged == first && got.count == sent.count &&
                    are_rings_equal(),
                "tick %u", first);
        require(
            !input_packet_read(&game, (Bytes){buffer, writer.size - 1}, first, &got, &got_inputs),
            "cut");
        require(
            !input_packet_read(&game, (Bytes){buffer, writer.size + 1}, first, &got, &got_inputs),
            "too long");
    }
}

static void invent_packet(ConfirmPacket *packet, uint32_t own_slot, uint32_t *random)
{
    packet->first = random_next(random);
    packet->count = random_below(random, RING_TICKS);
    packet->hash = random_next(random);
    packet->margin = (Margin){true, packet->first + 70, (int32_t)random_below(random, 1000) - 500};
    packet->schedule[sent_inputs.slot_count - 1] =
        (ScheduledChange){NET_SLOT_JOINED, packet->first + 90};
    for (uint32_t i = 0; i < packet->count; i++) {
        Tick tick = packet->first + i;
        packet->substituted[i] = own_slot != NET_NO_SLOT && random_below(random, 4) == 0;
        *input_ring_interruption(&sent_inputs, tick) = random_below(random, 40) == 0;
        for (uint32_t slot = 0; slot < sent_inputs.slot_count; slot++) {
            input_ring_changes(&sent_inputs, tick)[slot] = (uint8_t)random_below(
                random, random_below(random, 30) == 0 ? NET_SLOT_BACK + 1 : 1);
            if (slot != own_slot || packet->substituted[i]) {
                *input_at(&sent_inputs, tick, slot) =
                    wander(*input_at(&sent_inputs, tick - 1, slot), random);
            }
        }
    }
}

Test(tick_packet, confirmations_survive_the_trip)
{
    uint32_t random = 2;
    for (uint32_t round = 0; round < 1000; round++) {
        uint32_t slot = round % 3 == 0 ? NO_SEAT : round % MAX_SEATS / 2;
        open_rings(1 + round % MAX_SEATS);
        ConfirmPacket sent = {0};
        ConfirmPacket got = {0};
        invent_packet(&sent, slot, &random);
        uint8_t buffer[4096];
        ByteWriter writer = BYTE_WRITER(buffer);
        confirm_packet_write(&game, &sent, &sent_inputs, slot, &writer);
        require(confirm_packet_read(&game, written_bytes(&writer), sent.first - 100, slot, &got,
                                    &got_inputs),
                "round %u", round);
        require(got.first == sent.first && got.count == sent.count && got.hash == sent.hash &&
                    got.margin.tick == sent.margin.tick && got.margin.ms == sent.margin.ms,
                "header %u", round);
        require(memcmp(got.schedule, sent.schedule, sizeof sent.schedule) == 0 &&
                    are_rings_equal() &&
                    memcmp(got.substituted, sent.substituted, sizeof sent.substituted) == 0,
                "body %u", round);
    }
}

Test(tick_packet, random_bytes_never_give_an_impossible_input)
{
    uint32_t random = 3;
    uint32_t accepted = 0;
    for (int round = 0; round < 200000; round++) {
        uint8_t bytes[16];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)random_next(&random);
        }
        bytes[3] &= 0xC7; /* few ticks, or hardly any would be whole */
        InputPacket packet;
        if (input_packet_read(&game, (Bytes){bytes, random_below(&random, sizeof bytes)}, 0,
                              &packet, &got_inputs)) {
            accepted++;
            for (uint32_t i = 0; i < packet.count; i++) {
                const Input *input =
                    input_at(&got_inputs, packet.acknowledged + packet.skipped + i, 0);
                require(input->axis <= AXIS_MAX && input->buttons < 1 << BUTTONS_BITS, "round %d",
                        round);
            }
        }
    }
    cr_assert_gt(accepted, 100);
}

Test(tick_packet, the_example_in_the_protocol_document_is_right)
{
    const Input inputs[] = {{511, 0}, {520, 0}, {528, 0}, {528, 3}};
    InputPacket packet = {1, 300, 0, COUNT_OF(inputs)};
    for (uint32_t i = 0; i < packet.count; i++) {
        *input_at(&sent_inputs, 300 + i, 0) = inputs[i];
    }
    uint8_t buffer[16];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&game, &packet, &sent_inputs, &writer);
    const uint8_t expected[] = {0x01, 0x2C, 0x01, 0x84, 0x25, 0xFA, 0x1D, 0x00};
    cr_assert_eq(writer.size, sizeof expected);
    cr_assert_arr_eq(buffer, expected, sizeof expected);
}

Test(input, a_tap_between_two_ticks_is_one_press)
{
    Input before = {0};
    for (int tap = 0; tap < 9; tap++) {
        Input now = before;
        input_set_button(&now, BUTTON_LEFT, true);
        input_set_button(&now, BUTTON_LEFT, true);
        input_set_button(&now, BUTTON_LEFT, false);
        cr_assert(input_pressed(before, now, BUTTON_LEFT) && !input_held(now, BUTTON_LEFT));
        cr_assert_not(input_pressed(before, now, BUTTON_RIGHT) ||
                      input_pressed(now, now, BUTTON_LEFT));
        before = now;
    }
}
