#include "tests/fuzz/script.h"

#include "proto/hello.h"
#include "proto/transport/transport.h"
#include "tests/fuzz/fuzz.h"
#include "tests/sim/memory_storage.h"

enum { MAX_SCRIPT_STEPS = 64, MAX_TICKS = 600, MAX_PART_SIZE = NET_MAX_PACKET_SIZE - 64 };

typedef struct ScriptClient {
    NetTransport *transport;
    NetPeer peer;
    uint32_t cookie;
    Handshake handshake;
    uint32_t handshake_number;
    SecureChannel channel; /* once the handshake is done */
} ScriptClient;

typedef struct Script {
    NetSim *network;
    ServerConfig config;
    Server *server;
    MemoryStorage storage;
    ScriptClient clients[SCRIPT_CLIENTS];
    ScriptStats stats;
    int64_t now_us;
} Script;

NetKeyPair script_client_key(uint32_t client)
{
    static NetKeyPair keys[SCRIPT_CLIENTS];
    if (keys[client].secret[1] == 0) {
        keys[client] = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, (uint8_t)(client + 1)});
    }
    return keys[client];
}

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    (void)from;
    ScriptClient *client = context;
    NetServerInfo info;
    HelloReply reply;
    if (net_query_read(data, size, &info)) {
        client->cookie = info.cookie;
    } else if (hello_read_reply((Bytes){data, size}, &reply) &&
               hello_accept_reply(&client->handshake, &reply)) {
        client->handshake_number = reply.number;
    }
}

static void on_disconnected(void *context, NetPeer peer)
{
    ScriptClient *client = context;
    client->peer = peer == client->peer ? NET_NO_PEER : client->peer;
}

static void advance(Script *script, int64_t elapsed_us)
{
    script->now_us += elapsed_us;
    net_sim_set_time(script->network, script->now_us);
    server_update(script->server, script->now_us);
    for (uint32_t i = 0; i < SCRIPT_CLIENTS; i++) {
        ScriptClient *client = &script->clients[i];
        transport_poll(
            client->transport, script->now_us,
            &(NetTransportHandler){client, on_datagram, .disconnected = on_disconnected});
    }
}

static void disconnect(ScriptClient *client)
{
    if (client->peer != NET_NO_PEER) {
        transport_close(client->transport, client->peer);
    }
    client->peer = NET_NO_PEER;
}

static void write_join(ByteReader part, ByteWriter *payload)
{
    const NetGame *game = &fuzz_game.def;
    WireJoin join = {NET_PROTOCOL_VERSION,
                     game->id,
                     .ticks_per_second = game->ticks_per_second,
                     .input_size = game->input_size,
                     .state_size = (uint32_t)game->state_size,
                     .save_interval = game->save_interval};
    Bytes overrides = read_part(&part);
    join.request.size = (pb_size_t)min_int((int64_t)part.rest.size, sizeof join.request.bytes);
    read_bytes(&part, join.request.bytes, join.request.size);
    protobuf_encode(WireJoin_fields, &join, payload);
    write_bytes(payload, overrides.data, overrides.size);
}

static void join(Script *script, ScriptClient *client, Bytes part)
{
    NetAddress server = script->config.transport->address;
    net_query_send(client->transport, server, 0);
    advance(script, MS_US);
    disconnect(client);
    client->peer = transport_connect(client->transport, server, client->cookie);
    NetKeyPair key = script_client_key((uint32_t)(client - script->clients));
    Hello hello = hello_start(&client->handshake, &key, client->cookie);
    hello_send(client->transport, server, &hello);
    advance(script, MS_US);

    uint8_t buffer[MAX_PART_SIZE];
    ByteWriter payload = BYTE_WRITER(buffer);
    write_join((ByteReader){part}, &payload);
    if (client->peer != NET_NO_PEER &&
        hello_finish(&client->handshake, client->handshake_number, written_bytes(&payload),
                     client->transport, client->peer)) {
        client->channel = secure_channel_open(&client->handshake, client->transport, client->peer);
    } else {
        client->channel = (SecureChannel){client->transport, client->peer};
    }
}

static void send_packet(ScriptClient *client, StepKind kind, Bytes part)
{
    if (kind == STEP_UNSEALED) {
        transport_send(client->transport, client->peer,
                       part.size % 2 ? NET_CHANNEL_UNRELIABLE : NET_CHANNEL_RELIABLE, part);
    } else if (kind == STEP_GAME_MESSAGE) {
        WireToServer message = {WireToServer_game_tag, .kind.game.size = (pb_size_t)part.size};
        write_bytes(&BYTE_WRITER(message.kind.game.bytes), part.data, part.size);
        wire_send(&client->channel, WireToServer_fields, &message);
    } else {
        secure_channel_send(&client->channel,
                            kind == STEP_RELIABLE ? NET_CHANNEL_RELIABLE : NET_CHANNEL_UNRELIABLE,
                            part);
    }
}

static void free_server(Script *script)
{
    const NetServerStats *stats = server_stats(script->server);
    script->stats.accepted_inputs += stats->inputs - stats->late_inputs;
    script->stats.repairs += stats->repairs;
    script->stats.resumes += stats->resumes;
    script->stats.drops += net_drops_total(&stats->drops);
    server_free(script->server);
}

static void restart_server(Script *script)
{
    server_shut_down(script->server);
    free_server(script);
    script->server = server_create(&script->config, script->now_us);
    memory_storage_restore(&script->storage, script->server, &(Error){0});
}

static void run_step(Script *script, StepKind kind, ScriptClient *client, Bytes part)
{
    part.size = part.size < MAX_PART_SIZE ? part.size : MAX_PART_SIZE;
    if (kind == STEP_JOIN) {
        join(script, client, part);
    } else if (kind == STEP_DATAGRAM) {
        transport_send_datagram(client->transport, script->config.transport->address, part);
    } else if (kind == STEP_WAIT) {
        for (uint64_t ticks = read_uint(&(ByteReader){part}, 1); ticks > 0; ticks--) {
            advance(script, TICK_US);
        }
    } else if (kind == STEP_RESTART) {
        restart_server(script);
    } else if (kind == STEP_DISCONNECT) {
        disconnect(client);
    } else if (client->peer != NET_NO_PEER) {
        send_packet(client, kind, part);
    }
    advance(script, TICK_US);
}

static void set_up(Script *script)
{
    *script = (Script){net_sim_create(1, NULL)};
    NetAddress address = net_address_ipv4(0xC0000201, DEFAULT_PORT);
    script->config =
        server_config(net_sim_transport_create(script->network, address, 16), &fuzz_catalog);
    script->config.storage = memory_storage_hooks(&script->storage);
    script->config.live.idle_seconds = script->config.live.score_limit = 1;
    script->config.max_players = SCRIPT_CLIENTS - 1;
    script->server = server_create(&script->config, 0);
    for (uint32_t i = 0; i < SCRIPT_CLIENTS; i++) {
        script->clients[i] = (ScriptClient){
            net_sim_transport_create(script->network, net_address_ipv4(i + 1, 1), NET_CLIENT_PEERS),
            NET_NO_PEER};
    }
}

static void tear_down(Script *script)
{
    free_server(script);
    net_transport_destroy(script->config.transport);
    for (uint32_t i = 0; i < SCRIPT_CLIENTS; i++) {
        net_transport_destroy(script->clients[i].transport);
    }
    memory_storage_clear(&script->storage);
    net_sim_destroy(script->network);
}

ScriptStats script_run(ByteReader steps, const SavedRoom *room)
{
    Script script;
    set_up(&script);
    if (room != NULL) {
        server_restore_room(script.server, room, &(Error){0});
    }
    for (int step = 0; step < MAX_SCRIPT_STEPS && steps.rest.size > 0 && !steps.failed &&
                       script.now_us < MAX_TICKS * (int64_t)TICK_US;
         step++) {
        uint64_t code = read_uint(&steps, 1);
        run_step(&script, code % STEP_KIND_COUNT,
                 &script.clients[code / STEP_KIND_COUNT % SCRIPT_CLIENTS], read_part(&steps));
    }
    tear_down(&script);
    return script.stats;
}

void script_add(StepKind kind, uint32_t client, Bytes part)
{
    write_uint(&seed, kind + STEP_KIND_COUNT * client, 1);
    write_part(&seed, part);
}

void script_add_join(uint32_t client, const WireJoin *overrides, const Join *request)
{
    uint8_t buffer[MAX_PART_SIZE];
    ByteWriter part = BYTE_WRITER(buffer);
    write_part(&part, encoded(WireJoin_fields, overrides));
    protobuf_encode(Join_fields, request, &part);
    script_add(STEP_JOIN, client, written_bytes(&part));
}

void script_add_wait(uint8_t ticks)
{
    script_add(STEP_WAIT, 0, (Bytes){&ticks, 1});
}
