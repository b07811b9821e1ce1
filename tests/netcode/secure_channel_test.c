#include "proto/secure/secure_channel.h"
#include "tests/unit/check.h"

typedef struct Sealed {
    uint8_t data[64];
    size_t size;
} Sealed;

static SecureChannel sender = {.sending_key = {{1}}, .receiving_key = {{2}}};
static SecureChannel receiver = {.sending_key = {{2}}, .receiving_key = {{1}}};

static Sealed seal(NetChannel channel)
{
    Sealed sealed;
    ByteWriter writer = BYTE_WRITER(sealed.data);
    secure_channel_seal(&sender, channel, (Bytes){(const uint8_t *)"hello", 5}, &writer);
    sealed.size = writer.size;
    return sealed;
}

typedef enum Unsealed { UNSEALED_OK, UNSEALED_FORGED, UNSEALED_REPLAYED } Unsealed;

static Unsealed unseal(SecureChannel *end, NetChannel channel, Sealed sealed)
{
    uint8_t plain[64];
    NetDrops drops = {0};
    bool is_read = secure_channel_unseal(end, channel, (Bytes){sealed.data, sealed.size},
                                         &BYTE_WRITER(plain), &drops);
    require(is_read + drops.forged + drops.replayed == 1, "a drop was miscounted");
    return is_read ? UNSEALED_OK : drops.forged > 0 ? UNSEALED_FORGED : UNSEALED_REPLAYED;
}

Test(secure_channel, unreliable_packets_come_once_each_in_any_order)
{
    Sealed packets[70];
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        packets[i] = seal(NET_CHANNEL_UNRELIABLE);
    }
    for (size_t i = COUNT_OF(packets); i-- > 0;) {
        bool is_in_window = i >= COUNT_OF(packets) - 64;
        cr_assert_eq(unseal(&receiver, NET_CHANNEL_UNRELIABLE, packets[i]),
                     is_in_window ? UNSEALED_OK : UNSEALED_REPLAYED);
        cr_assert_eq(unseal(&receiver, NET_CHANNEL_UNRELIABLE, packets[i]), UNSEALED_REPLAYED);
    }
}

Test(secure_channel, the_short_counter_wraps_unnoticed)
{
    Sealed first = seal(NET_CHANNEL_UNRELIABLE);
    for (int i = 1; i < 2 * 65536; i++) {
        Sealed packet = seal(NET_CHANNEL_UNRELIABLE);
        require(i % 7 == 0 || unseal(&receiver, NET_CHANNEL_UNRELIABLE, packet) == UNSEALED_OK,
                "packet %d", i);
    }
    cr_assert_eq(unseal(&receiver, NET_CHANNEL_UNRELIABLE, first), UNSEALED_FORGED);
}

Test(secure_channel, reliable_packets_are_strictly_consecutive)
{
    Sealed first = seal(NET_CHANNEL_RELIABLE);
    Sealed second = seal(NET_CHANNEL_RELIABLE);
    cr_assert_neq(unseal(&receiver, NET_CHANNEL_RELIABLE, second), UNSEALED_OK);
    cr_assert_eq(unseal(&receiver, NET_CHANNEL_RELIABLE, first), UNSEALED_OK);
    cr_assert_neq(unseal(&receiver, NET_CHANNEL_RELIABLE, first), UNSEALED_OK);
    cr_assert_eq(unseal(&receiver, NET_CHANNEL_RELIABLE, second), UNSEALED_OK);
}

Test(secure_channel, no_changed_cut_reflected_or_misrouted_message_passes)
{
    for (NetChannel channel = 0; channel <= NET_CHANNEL_UNRELIABLE; channel++) {
        Sealed packet = seal(channel);
        for (size_t bit = 0; bit < 8 * packet.size; bit++) {
            Sealed changed = packet;
            changed.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
            cr_assert_eq(unseal(&receiver, channel, changed), UNSEALED_FORGED);
            changed = packet;
            changed.size = bit / 8;
            cr_assert_eq(unseal(&receiver, channel, changed), UNSEALED_FORGED);
        }
        cr_assert_eq(unseal(&sender, channel, packet), UNSEALED_FORGED);
        cr_assert_eq(unseal(&receiver, 1 - channel, packet), UNSEALED_FORGED);
        cr_assert_eq(unseal(&receiver, channel, packet), UNSEALED_OK);
    }
}
