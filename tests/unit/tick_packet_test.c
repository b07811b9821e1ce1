#include "proto/tick_packet.h"
#include "tests/unit/check.h"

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
        InputPacket sent = {
            (uint8_t)first, first, random_below(&random, MAX_PACKET_TICKS + 1), {{0}}};
        for (uint32_t i = 0; i < sent.count; i++) {
            sent.inputs[i] = wander(sent.inputs[i > 0 ? i - 1 : 0], &random);
        }
        uint8_t buffer[500];
        ByteWriter writer = BYTE_WRITER(buffer);
        input_packet_write(&sent, &writer);
        InputPacket got = {0};
        require(input_packet_read(written_bytes(&writer), first + 30000, &got), "tick %u", first);
        require(got.stream == sent.stream && got.first == first && got.count == sent.count &&
                    memcmp(got.inputs, sent.inputs, sizeof sent.inputs) == 0,
                "tick %u", first);
        require(!input_packet_read((Bytes){buffer, writer.size - 1}, first, &got), "cut");
        require(!input_packet_read((Bytes){buffer, writer.size + 1}, first, &got), "too long");
    }
}

static void invent_packet(ConfirmPacket *packet, StreamShape shape, uint32_t *random)
{
    packet->first = random_next(random);
    packet->count = random_below(random, MAX_PACKET_TICKS + 1);
    packet->hash = random_next(random);
    packet->margin = (Margin){true, packet->first + 70, (int32_t)random_below(random, 1000) - 500};
    packet->schedule[shape.seat_count - 1] = (Scheduled){SEAT_JOIN, packet->first + 90};
    for (uint32_t i = 0; i < packet->count; i++) {
        packet->substituted[i] = shape.seat != NO_SEAT && random_below(random, 4) == 0;
        packet->ticks[i].interrupts = random_below(random, 40) == 0;
        for (uint32_t seat = 0; seat < shape.seat_count; seat++) {
            packet->ticks[i].commands[seat] = (uint8_t)random_below(
                random, random_below(random, 30) == 0 ? SEAT_COMMAND_COUNT : 1);
            if (seat != shape.seat || packet->substituted[i]) {
                packet->ticks[i].seats[seat] =
                    wander(packet->ticks[i > 0 ? i - 1 : 0].seats[seat], random);
            }
        }
    }
}

Test(tick_packet, confirmations_survive_the_trip)
{
    uint32_t random = 2;
    for (uint32_t round = 0; round < 1000; round++) {
        StreamShape shape = {1 + round % MAX_SEATS,
                             round % 3 == 0 ? NO_SEAT : round % MAX_SEATS / 2};
        ConfirmPacket sent = {0};
        ConfirmPacket got = {0};
        invent_packet(&sent, shape, &random);
        uint8_t buffer[4096];
        ByteWriter writer = BYTE_WRITER(buffer);
        confirm_packet_write(&sent, shape, &writer);
        require(confirm_packet_read(written_bytes(&writer), shape, sent.first - 100, &got),
                "round %u", round);
        require(got.first == sent.first && got.count == sent.count && got.hash == sent.hash &&
                    got.margin.tick == sent.margin.tick && got.margin.ms == sent.margin.ms,
                "header %u", round);
        require(memcmp(got.schedule, sent.schedule, sizeof sent.schedule) == 0 &&
                    memcmp(got.ticks, sent.ticks, sizeof sent.ticks) == 0 &&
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
        if (input_packet_read((Bytes){bytes, random_below(&random, sizeof bytes)}, 0, &packet)) {
            accepted++;
            for (uint32_t i = 0; i < packet.count; i++) {
                require(packet.inputs[i].axis <= AXIS_MAX &&
                            packet.inputs[i].buttons < 1 << BUTTONS_BITS,
                        "round %d", round);
            }
        }
    }
    cr_assert_gt(accepted, 100);
}

Test(tick_packet, the_example_in_the_protocol_document_is_right)
{
    InputPacket packet = {1, 300, 4, {{511, 0}, {520, 0}, {528, 0}, {528, 3}}};
    uint8_t buffer[16];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&packet, &writer);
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
