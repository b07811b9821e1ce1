/* The client's life, its main loop, and the server's reliable messages. */
#include "netcode/client/internal.h"
#include "proto/common/failure.h"
#include "proto/transport/transport.h"

#include <sodium.h>

/* A spectator may be back before the players have opened their room again. */
enum { MAX_REFUSALS = 8 };

NetClientDef net_client_def(const NetGame *game, NetTransport *transport, NetAddress server)
{
    return (NetClientDef){
        .game = game, .transport = transport, .server = server, .key = net_key_generate()};
}

/* The failure's text may quote the server, and will be shown in terminals and logs. */
static void end(void *context, const NetFailure *failure)
{
    NetClient *client = context;
    NetClientStatus *status = &client->context.status;
    client_connection_close(&client->connection);
    if (status->phase == NET_PHASE_ENDED) {
        return;
    }
    status->phase = NET_PHASE_ENDED;
    status->failure = (NetFailure){failure->error};
    char *out = status->failure.text;
    for (const char *in = failure->text; *in != '\0'; in++) {
        if ((unsigned char)*in >= ' ' && *in != '\x7F') {
            *out++ = *in;
        }
    }
}

static void receive_disconnect(NetClient *client, const WireDisconnect *disconnect)
{
    NetClientStatus *status = &client->context.status;
    NetError reason = disconnect->reason < NET_ERROR_LIMIT ? disconnect->reason : NET_ERROR_REFUSED;
    bool may_pass =
        reason == NET_ERROR_FULL || reason == NET_ERROR_RATE || reason == NET_ERROR_NO_ROOM;
    if (reason == NET_ERROR_TIMEOUT) {
        client_connection_drop(&client->connection, 0);
    } else if (reason == NET_ERROR_RESTART && client->connection.can_resume) {
        status->awaits_restart = true;
        client_connection_drop(&client->connection, 0);
    } else if (may_pass && status->phase == NET_PHASE_RESUMING && !client->stream.has_loaded &&
               client->refusals++ < MAX_REFUSALS) {
        client_connection_drop(&client->connection, SECOND_US);
    } else {
        NetFailure failure;
        failure_set(&failure, reason, "%s",
                    disconnect->text[0] != '\0' || reason == NET_OK ? disconnect->text
                                                                    : net_error_name(reason));
        end(client, &failure);
    }
}

static void receive_qualities(NetClient *client, const WireQualities *qualities)
{
    for (uint32_t slot = 0; slot < NET_MAX_SLOTS; slot++) {
        WireQuality quality =
            slot < qualities->slots_count ? qualities->slots[slot] : (WireQuality){0};
        client->context.status.qualities[slot] =
            (NetQuality){quality.rtt_ms, quality.loss_percent, quality.late_percent};
    }
    client_connection_send(
        &client->connection,
        &(WireToServer){.which_kind = WireToServer_reception_tag,
                        .kind.reception = wire_reception(&client->connection.channel)});
}

static bool receive_long_message(NetClient *client, WireContent content, Bytes bytes)
{
    const NetClientHooks *hooks = &client->context.def.hooks;
    if (content == WIRE_BLOCK) {
        return client_stream_receive_block(&client->stream, bytes);
    }
    if (content == WIRE_TICKS) {
        return client_stream_receive_ticks(&client->stream, bytes);
    }
    if (content == WIRE_GAME && hooks->message != NULL) {
        hooks->message(hooks->context, bytes.data, bytes.size);
    }
    return true;
}

static bool receive_fragment(NetClient *client, const WireFragment *fragment)
{
    ClientContext *context = &client->context;
    Buffer *whole = &client->long_message;
    if (whole->size + fragment->data.size > MAX_LONG_MESSAGE_SIZE) {
        return failure_set(&context->failure, NET_ERROR_PROTOCOL,
                           "the server sent a message that is too long");
    }
    if (!buffer_append(whole, &context->def.allocator,
                       (Bytes){fragment->data.bytes, fragment->data.size})) {
        return failure_no_memory(&context->failure);
    }
    if (fragment->content == WIRE_UNFINISHED) {
        return true;
    }
    Bytes bytes = buffer_bytes(whole);
    whole->size = 0;
    return receive_long_message(client, fragment->content, bytes);
}

static bool receive_reliable(NetClient *client, Bytes plain)
{
    WireToClient message;
    if (!protobuf_decode(WireToClient_fields, plain, &message)) {
        client->context.status.stats.drops.malformed++;
    } else if (message.which_kind == WireToClient_disconnect_tag) {
        receive_disconnect(client, &message.kind.disconnect);
    } else if (message.which_kind == WireToClient_qualities_tag) {
        receive_qualities(client, &message.kind.qualities);
    } else if (message.which_kind == WireToClient_snapshot_tag) {
        return client_stream_receive_header(&client->stream, &message.kind.snapshot);
    } else if (message.which_kind == WireToClient_fragment_tag) {
        return receive_fragment(client, &message.kind.fragment);
    }
    return true;
}

static void on_packet(void *context, NetChannel channel, Bytes plain)
{
    NetClient *client = context;
    bool is_received = channel == NET_CHANNEL_RELIABLE
                           ? receive_reliable(client, plain)
                           : client_stream_receive_ticks(&client->stream, plain);
    if (!is_received) {
        end(client, &client->context.failure);
    }
}

static void on_opened(void *context)
{
    NetClient *client = context;
    client->long_message.size = 0;
    client_stream_reconnect(&client->stream);
}

NetClient *net_client_create(const NetClientDef *def, int64_t now_us, NetFailure *failure)
{
    if (!allocator_check(&def->allocator, failure)) {
        return NULL;
    }
    NetClient *client = allocator_take(&def->allocator, 1, sizeof *client);
    if (client == NULL) {
        failure_no_memory(failure);
        return NULL;
    }
    if (!client_context_init(&client->context, def, failure)) {
        allocator_release(&def->allocator, client);
        return NULL;
    }
    client->context.now_us = now_us;
    client->stream = (ClientStream){&client->context, &client->connection, now_us};
    client_connection_open(&client->connection, &client->context,
                           (ConnectionHandler){client, on_opened, on_packet, end});
    return client;
}

void net_client_destroy(NetClient *client)
{
    if (client == NULL) {
        return;
    }
    const NetAllocator allocator = client->context.def.allocator;
    client_connection_close(&client->connection);
    client_stream_release(&client->stream);
    buffer_release(&client->long_message, &allocator);
    sodium_memzero(client, sizeof *client);
    allocator_release(&allocator, client);
}

static void update_status(NetClient *client)
{
    NetClientStatus *status = &client->context.status;
    const SecureChannel *channel = &client->connection.channel;
    if (client->stream.has_loaded && !client->connection.is_lost) {
        status->stats.resumes += status->phase == NET_PHASE_RESUMING;
        status->phase = NET_PHASE_RUNNING;
        client->refusals = 0;
    } else if (status->phase != NET_PHASE_RESUMING && client->connection.can_resume) {
        status->phase = NET_PHASE_RESUMING;
        status->lost_place = false;
    }
    if (client_connection_has_channel(&client->connection)) {
        WireReception reception = wire_reception(channel);
        status->rtt_ms = transport_rtt_ms(channel->transport, channel->peer);
        status->stats.packets_expected = reception.expected;
        status->stats.packets_received = reception.received;
    }
}

void net_client_update(NetClient *client, int64_t now_us)
{
    ClientContext *context = &client->context;
    if (now_us < context->now_us - MAX_CLOCK_SETBACK_US) {
        end(client, &(NetFailure){NET_ERROR_BAD_ARGUMENT, CLOCK_SETBACK_TEXT});
    }
    context->now_us = now_us;
    client_connection_update(&client->connection);
    if (context->status.phase != NET_PHASE_ENDED) {
        update_status(client);
        if (!client_stream_update(&client->stream)) {
            end(client, &context->failure);
        }
    }
    transport_flush(context->def.transport);
}

void net_client_leave(NetClient *client)
{
    client_connection_send(&client->connection,
                           &(WireToServer){.which_kind = WireToServer_leave_tag});
    end(client, &(NetFailure){NET_OK});
    transport_flush(client->context.def.transport);
}

NetError net_client_send(NetClient *client, const void *data, size_t size)
{
    if (size > NET_MAX_CLIENT_MESSAGE_SIZE) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    /* Not by the phase, which follows only after the hook `started` has been called. */
    if (!client->stream.has_loaded || client->connection.is_lost ||
        !client_connection_has_channel(&client->connection)) {
        return NET_ERROR_NOT_CONNECTED;
    }
    WireToServer message = {.which_kind = WireToServer_game_tag, .kind.game.size = (pb_size_t)size};
    write_bytes(&BYTE_WRITER(message.kind.game.bytes), data, size);
    client_connection_send(&client->connection, &message);
    return client->connection.channel.is_broken ? NET_ERROR_OUT_OF_MEMORY : NET_OK;
}

NetError net_client_set_request(NetClient *client, const void *data, size_t size)
{
    return client_context_set_request(&client->context, data, size) ? NET_OK
                                                                    : NET_ERROR_BAD_ARGUMENT;
}

NetError net_client_set_input_delay(NetClient *client, uint32_t ticks)
{
    ClientContext *context = &client->context;
    if (ticks > max_input_delay_ticks(&context->game)) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    if (client->stream.session != NULL) {
        client->stream.session->clock_resets += ticks != context->def.input_delay_ticks;
    }
    context->def.input_delay_ticks = ticks;
    return NET_OK;
}

void net_client_set_away(NetClient *client, bool is_away)
{
    client->context.is_away = is_away;
}

NetError net_client_set_addresses(NetClient *client, const NetAddressList *addresses)
{
    if (addresses->count < 1 || addresses->count > NET_MAX_ADDRESSES) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    client->context.addresses = *addresses;
    return NET_OK;
}

const NetClientStatus *net_client_status(const NetClient *client)
{
    return &client->context.status;
}
