#include "proto/secure/secure_channel.h"
#include "tests/unit/check.h"

typedef struct Sealed {
    uint8_t data[64];
    size_t size;
} Sealed;

static Channel sender = {.sending_key = {{1}}, .receiving_key = {{2}}};
static Channel receiver = {.sending_key = {{2}}, .receiving_key = {{1}}};

static Sealed seal(Lane lane)
{
    Sealed sealed;
    ByteWriter writer = BYTE_WRITER(sealed.data);
    channel_seal(&sender, lane, (Bytes){(const uint8_t *)"hello", 5}, &writer);
    sealed.size = writer.size;
    return sealed;
}

static Unsealed unseal(Channel *channel, Lane lane, Sealed sealed)
{
    uint8_t plain[64];
    return channel_unseal(channel, lane, (Bytes){sealed.data, sealed.size}, &BYTE_WRITER(plain));
}

Test(channel, tick_packets_come_once_each_in_any_order)
{
    Sealed packets[70];
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        packets[i] = seal(LANE_TICK);
    }
    for (size_t i = COUNT_OF(packets); i-- > 0;) {
        bool is_in_window = i >= COUNT_OF(packets) - 64;
        cr_assert_eq(unseal(&receiver, LANE_TICK, packets[i]),
                     is_in_window ? UNSEALED_OK : UNSEALED_REPLAYED);
        cr_assert_eq(unseal(&receiver, LANE_TICK, packets[i]), UNSEALED_REPLAYED);
    }
}

Test(channel, the_short_counter_wraps_unnoticed)
{
    Sealed first = seal(LANE_TICK);
    for (int i = 1; i < 2 * 65536; i++) {
        Sealed packet = seal(LANE_TICK);
        require(i % 7 == 0 || unseal(&receiver, LANE_TICK, packet) == UNSEALED_OK, "packet %d", i);
    }
    cr_assert_eq(unseal(&receiver, LANE_TICK, first), UNSEALED_FORGED);
}

Test(channel, control_messages_are_strictly_consecutive)
{
    Sealed first = seal(LANE_CONTROL);
    Sealed second = seal(LANE_CONTROL);
    cr_assert_neq(unseal(&receiver, LANE_CONTROL, second), UNSEALED_OK);
    cr_assert_eq(unseal(&receiver, LANE_CONTROL, first), UNSEALED_OK);
    cr_assert_neq(unseal(&receiver, LANE_CONTROL, first), UNSEALED_OK);
    cr_assert_eq(unseal(&receiver, LANE_CONTROL, second), UNSEALED_OK);
}

Test(channel, no_changed_cut_reflected_or_misrouted_message_passes)
{
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        Sealed packet = seal(lane);
        for (size_t bit = 0; bit < 8 * packet.size; bit++) {
            Sealed changed = packet;
            changed.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
            cr_assert_eq(unseal(&receiver, lane, changed), UNSEALED_FORGED);
            changed = packet;
            changed.size = bit / 8;
            cr_assert_eq(unseal(&receiver, lane, changed), UNSEALED_FORGED);
        }
        cr_assert_eq(unseal(&sender, lane, packet), UNSEALED_FORGED);
        cr_assert_eq(unseal(&receiver, 1 - lane, packet), UNSEALED_FORGED);
        cr_assert_eq(unseal(&receiver, lane, packet), UNSEALED_OK);
    }
}
