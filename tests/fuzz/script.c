#include "tests/fuzz/script.h"

#include "proto/query.h"
#include "tests/fuzz/fuzz.h"
#include "tests/sim/memory_storage.h"

enum { MOST_STEPS = 64, MOST_TICKS = 600, PLAIN_BYTES = NET_MAX_PACKET_SIZE - 64 };

static const NetAddress server_address = {0xC0000201, DEFAULT_PORT};

typedef struct Actor {
    NetTransport *link;
    NetPeer peer;
    uint32_t cookie;
    Handshake handshake;
    Channel channel;
} Actor;

typedef struct Play {
    NetSim *network;
    ServerConfig config;
    Server *server;
    MemoryStorage storage;
    Actor actors[ACTORS];
    int64_t now_us;
} Play;

NetKeyPair actor_key(uint32_t actor)
{
    static NetKeyPair keys[ACTORS];
    if (keys[actor].secret[1] == 0) {
        keys[actor] = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, (uint8_t)(actor + 1)});
    }
    return keys[actor];
}

static void on_datagram(void *context, NetAddress from, Bytes datagram)
{
    (void)from;
    NetServerInfo info;
    if (query_read_reply(datagram, &info)) {
        ((Actor *)context)->cookie = info.cookie;
    }
}

static void on_message(void *context, NetPeer peer, NetChannel channel, Bytes bytes)
{
    (void)channel;
    Actor *actor = context;
    uint8_t ignored[NET_MAX_PACKET_SIZE];
    if (peer == actor->peer && actor->handshake.messages_done == 1) {
        noise_read(&actor->handshake, bytes, &BYTE_WRITER(ignored));
    }
}

static void on_disconnected(void *context, NetPeer peer)
{
    Actor *actor = context;
    actor->peer = peer == actor->peer ? NET_NO_PEER : actor->peer;
}

static void pass(Play *play, int64_t elapsed_us)
{
    play->now_us += elapsed_us;
    net_sim_set_time(play->network, play->now_us);
    server_update(play->server, play->now_us);
    for (Actor *actor = play->actors; actor < play->actors + ACTORS; actor++) {
        transport_poll(actor->link, play->now_us,
                       &(NetTransportHandler){actor, on_datagram, .message = on_message,
                                              .disconnected = on_disconnected});
    }
}

static void hang_up(Actor *actor)
{
    if (actor->peer != NET_NO_PEER) {
        transport_close(actor->link, actor->peer);
    }
    actor->peer = NET_NO_PEER;
}

static void shake_hands(Play *play, Actor *actor, Bytes payload)
{
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter message = BYTE_WRITER(buffer);
    pass(play, MS_US);
    if (actor->peer != NET_NO_PEER && noise_write(&actor->handshake, payload, &message)) {
        transport_send(actor->link, actor->peer, NET_CHANNEL_RELIABLE, written_bytes(&message));
    }
}

static void join(Play *play, Actor *actor, Bytes overrides)
{
    uint8_t buffer[PLAIN_BYTES];
    ByteWriter payload = BYTE_WRITER(buffer);
    query_write_request(0, &payload);
    transport_send_datagram(actor->link, server_address, written_bytes(&payload));
    pass(play, MS_US);
    hang_up(actor);
    actor->peer = transport_connect(actor->link, server_address, actor->cookie);
    NetKeyPair key = actor_key((uint32_t)(actor - play->actors));
    actor->handshake = channel_start_handshake(true, &key);
    shake_hands(play, actor, (Bytes){0});

    payload.size = 0;
    protobuf_encode(Join_fields, &(Join){NET_PROTOCOL_VERSION, fuzz_catalog.simulation_id},
                    &payload);
    write_bytes(&payload, overrides.data, overrides.size);
    shake_hands(play, actor, written_bytes(&payload));
    if (actor->handshake.messages_done == NOISE_MESSAGES) {
        actor->channel = channel_open(&actor->handshake);
    }
}

static void restart(Play *play)
{
    server_shut_down(play->server);
    server_free(play->server);
    play->server = server_create(&play->config, play->now_us);
    memory_storage_restore(&play->storage, play->server, &(Error){0});
}

static void act(Play *play, Act what, Actor *actor, Bytes part)
{
    part.size = part.size < PLAIN_BYTES ? part.size : PLAIN_BYTES;
    if (what == ACT_JOIN) {
        join(play, actor, part);
    } else if (what == ACT_DATAGRAM) {
        transport_send_datagram(actor->link, server_address, part);
    } else if (what == ACT_WAIT) {
        for (uint64_t ticks = read_uint(&(ByteReader){part}, 1); ticks > 0; ticks--) {
            pass(play, TICK_US);
        }
    } else if (what == ACT_RESTART) {
        restart(play);
    } else if (what == ACT_HANG_UP || actor->peer == NET_NO_PEER) {
        hang_up(actor);
    } else if (what == ACT_UNSEALED) {
        transport_send(actor->link, actor->peer,
                       part.size % 2 ? NET_CHANNEL_UNRELIABLE : NET_CHANNEL_RELIABLE, part);
    } else {
        channel_send(&actor->channel, actor->link, actor->peer,
                     what == ACT_TICKS ? NET_CHANNEL_UNRELIABLE : NET_CHANNEL_RELIABLE, part);
    }
    pass(play, TICK_US);
}

void script_play(ByteReader script, const Checkpoint *checkpoint, const Table *table, Bytes world)
{
    Play play = {net_sim_create(1, NULL)};
    play.config =
        server_config(net_sim_transport_create(play.network, server_address, 16), &fuzz_catalog);
    play.config.storage = memory_storage_hooks(&play.storage);
    play.config.idle_seconds = play.config.score_limit = 1;
    play.config.max_players = ACTORS - 1;
    play.server = server_create(&play.config, 0);
    for (uint32_t i = 0; i < ACTORS; i++) {
        play.actors[i] = (Actor){
            net_sim_transport_create(play.network, net_address_ipv4(i + 1, 1), 4), NET_NO_PEER};
    }
    if (checkpoint != NULL) {
        server_restore_room(play.server, checkpoint, table, world, &(Error){0});
    }
    for (int step = 0; step < MOST_STEPS && script.rest.size > 0 && !script.failed &&
                       play.now_us < MOST_TICKS * (int64_t)TICK_US;
         step++) {
        uint64_t code = read_uint(&script, 1);
        act(&play, code % ACT_COUNT, &play.actors[code / ACT_COUNT % ACTORS], read_part(&script));
    }
    server_free(play.server);
    net_transport_destroy(play.config.transport);
    for (uint32_t i = 0; i < ACTORS; i++) {
        net_transport_destroy(play.actors[i].link);
    }
    memory_storage_clear(&play.storage);
    net_sim_destroy(play.network);
}

void script_add(Act act, uint32_t actor, Bytes part)
{
    write_uint(&seed, act + ACT_COUNT * actor, 1);
    write_part(&seed, part);
}

void script_add_message(Act act, uint32_t actor, const pb_msgdesc_t *type, const void *message)
{
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter writer = BYTE_WRITER(buffer);
    protobuf_encode(type, message, &writer);
    script_add(act, actor, written_bytes(&writer));
}

void script_add_wait(uint8_t ticks)
{
    script_add(ACT_WAIT, 0, (Bytes){&ticks, 1});
}
