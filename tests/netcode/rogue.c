#include "tests/netcode/rogue.h"

#include "proto/tick_packet.h"
#include "proto/transport/transport.h"

#include <stdlib.h>

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    Rogue *rogue = context;
    if (!rogue->ignores_handshake || rogue->attempt.stage == CONNECT_QUERY) {
        connect_on_datagram(&rogue->attempt, from, (Bytes){data, size});
    }
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)peer;
    (void)address;
    connect_on_connected(&((Rogue *)context)->attempt);
}

static void on_disconnected(void *context, NetPeer peer)
{
    (void)peer;
    connect_on_disconnected(&((Rogue *)context)->attempt);
}

void rogue_start(Rogue *rogue, const NetClientDef *def, int64_t now_us)
{
    *rogue = (Rogue){0};
    if (!client_context_init(&rogue->context, def, NULL)) {
        abort();
    }
    rogue->context.now_us = now_us;
    rogue->stream = 1;
    connect_start(&rogue->attempt, &rogue->context, false);
}

void rogue_update(Rogue *rogue, int64_t now_us)
{
    const NetTransportHandler handler = {rogue, on_datagram, .connected = on_connected,
                                         .disconnected = on_disconnected};
    rogue->context.now_us = now_us;
    transport_poll(rogue->context.def.transport, now_us, &handler);
    connect_update(&rogue->attempt);
}

void rogue_send(Rogue *rogue, NetChannel channel, Bytes plain)
{
    secure_channel_send(&rogue->attempt.channel, channel, plain);
}

void rogue_send_game_message(Rogue *rogue, Bytes message)
{
    WireToServer wire = {.which_kind = WireToServer_game_tag,
                         .kind.game.size = (pb_size_t)message.size};
    write_bytes(&BYTE_WRITER(wire.kind.game.bytes), message.data, message.size);
    wire_send(&rogue->attempt.channel, WireToServer_fields, &wire);
}

void rogue_send_inputs(Rogue *rogue, NetTick first, uint32_t count, const void *input)
{
    /* In a ring of one row, every tick has the same input. */
    const GameSpec *game = &rogue->context.game;
    const InputRing ring = {(uint8_t *)input, 1, 1, game->def.input_size, game->def.input_size};
    uint8_t buffer[MAX_UNRELIABLE_SIZE];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(game, &(InputPacket){rogue->stream, first, 0, count}, &ring, &writer);
    rogue_send(rogue, NET_CHANNEL_UNRELIABLE, written_bytes(&writer));
}
