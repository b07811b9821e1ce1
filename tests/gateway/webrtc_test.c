/* The WebRTC server and its clients in one thread, with datagrams passed in memory. */
#include "proto/transport/web/webrtc.h"

#include "base/clock.h"
#include "base/memory.h"
#include "proto/common/allocator.h"
#include "proto/transport/pipe.h"
#include "proto/transport/web/rtc_connection.h"
#include "tests/unit/check.h"

#include <usrsctp.h>

enum { CLIENTS = 4, PIPES = 3, PIPES_PER_HOST = 2 };

typedef struct Client {
    NetAddress address;
    RtcConnection connection;
    Buffer up, down; /* datagrams on their way, each after two bytes of length */
    size_t bytes_up, bytes_down;
    bool is_deaf;
    uint32_t messages;
    size_t latest_size;
} Client;

static WebRtc *server;
static WebCounters counters;
static DtlsContext dtls;
static Client clients[CLIENTS];
static int64_t now_us = 100 * SECOND_US;
static uint32_t opened, closed, messages;
static const uint8_t zeros[2 * MAX_PIPE_MESSAGE_SIZE];

static void enqueue(Buffer *queue, Bytes datagram)
{
    uint16_t size = (uint16_t)datagram.size;
    require(size <= 1200 - 48, "a datagram of %u bytes", size);
    buffer_append(queue, &(NetAllocator){0}, (Bytes){(uint8_t *)&size, sizeof size});
    buffer_append(queue, &(NetAllocator){0}, datagram);
}

static void send_down(void *context, NetAddress to, Bytes datagram)
{
    (void)context;
    Client *client = &clients[to.port];
    client->bytes_down += datagram.size;
    if (!client->is_deaf) {
        enqueue(&client->down, datagram);
    }
}

static void send_up(void *context, Bytes datagram)
{
    ((Client *)context)->bytes_up += datagram.size;
    enqueue(&((Client *)context)->up, datagram);
}

static void on_client_opened(void *context)
{
    (void)context;
}

static bool on_client_message(void *context, Bytes message)
{
    ((Client *)context)->latest_size = message.size;
    return ++((Client *)context)->messages;
}

static void on_opened(void *context, NetPeer pipe, NetAddress address)
{
    (void)context;
    require(pipe < PIPES && net_address_equal(address, clients[address.port].address), "who?");
    opened++;
}

static bool on_message(void *context, NetPeer pipe, Bytes message)
{
    (void)context;
    (void)pipe;
    (void)message;
    return ++messages;
}

static void on_closed(void *context, NetPeer pipe)
{
    (void)context;
    (void)pipe;
    closed++;
}

static void open_server(void)
{
    server =
        must_have(webrtc_create(&(WebRtcDef){.limits = {PIPES, PIPES_PER_HOST},
                                             .listener = {NULL, on_opened, on_message, on_closed},
                                             .transmit = send_down,
                                             .counters = &counters},
                                NULL));
    dtls_context_open(&dtls);
}

static void close_server(void)
{
    for (Client *client = clients; client < clients + CLIENTS; client++) {
        rtc_connection_close(&client->connection);
    }
    webrtc_destroy(server);
    dtls_context_close(&dtls);
    for (Client *client = clients; client < clients + CLIENTS; client++) {
        buffer_release(&client->up, &(NetAllocator){0});
        buffer_release(&client->down, &(NetAllocator){0});
    }
}

static Client *dial(uint16_t index, uint32_t host)
{
    Client *client = &clients[index];
    client->address = net_address_ipv4(host, index);
    rtc_connection_start(
        &client->connection, must_have(dtls_create(&dtls, true, (DtlsHandler){client, send_up})),
        (AssociationHandler){client, send_up, on_client_opened, on_client_message});
    return client;
}

static void deliver(Client *client, Buffer *queue)
{
    Buffer batch = *queue;
    *queue = (Buffer){0};
    for (ByteReader reader = {.rest = buffer_bytes(&batch)}; reader.rest.size > 0;) {
        Bytes datagram = read_span(&reader, read_uint(&reader, 2));
        if (queue == &client->up) {
            webrtc_receive(server, client->address, datagram, now_us);
        } else if (client->connection.dtls != NULL) {
            rtc_connection_receive(&client->connection, datagram);
        }
    }
    buffer_release(&batch, &(NetAllocator){0});
}

/* Each takes 10 ms. */
static void run_round_trips(int count)
{
    for (; count > 0; count--) {
        for (Client *client = clients; client < clients + CLIENTS; client++) {
            deliver(client, &client->up);
            deliver(client, &client->down);
        }
        webrtc_update(server, now_us += 10 * MS_US);
    }
}

TestSuite(webrtc, .init = open_server, .fini = close_server);

Test(webrtc, messages_of_the_largest_size_cross_both_ways_on_both_channels)
{
    Client *client = dial(0, 1);
    run_round_trips(5);
    cr_assert_eq(opened, 1);
    for (NetChannel channel = 0; channel <= NET_CHANNEL_UNRELIABLE; channel++) {
        association_send(&client->connection.association, channel,
                         (Bytes){zeros, MAX_PIPE_MESSAGE_SIZE});
        webrtc_send(server, 0, channel, (Bytes){zeros, MAX_PIPE_MESSAGE_SIZE});
    }
    run_round_trips(2);
    cr_assert(messages == 2 && client->messages == 2);
}

Test(webrtc, a_forged_source_gets_fewer_bytes_than_it_sent_and_takes_no_place)
{
    Client *forged = dial(0, 1);
    forged->is_deaf = true;
    run_round_trips(1000);
    cr_assert(forged->bytes_down > 0 && forged->bytes_down < forged->bytes_up);
    cr_assert_not(webrtc_update(server, now_us));
}

Test(webrtc, a_cookie_is_of_no_use_from_another_address)
{
    Client *client = dial(0, 1);
    run_round_trips(1);
    client->address = net_address_ipv4(2, 0);
    client->is_deaf = true;
    run_round_trips(10);
    cr_assert_lt(client->bytes_down, client->bytes_up / 4);
    cr_assert_not(webrtc_update(server, now_us));
}

Test(webrtc, an_abandoned_handshake_is_counted_and_frees_its_place)
{
    Client *client = dial(0, 1);
    run_round_trips(1);
    client->is_deaf = true;
    run_round_trips(790);
    cr_assert(webrtc_update(server, now_us));
    run_round_trips(20);
    cr_assert(!webrtc_update(server, now_us) && counters.drops[NET_WEB_ABANDONED] == 1);
    cr_assert(opened == 0 && closed == 0);
}

Test(webrtc, a_place_can_be_used_again_at_once)
{
    for (uint32_t round = 1; round <= 3; round++) {
        Client *client = dial((uint16_t)round, round);
        run_round_trips(5);
        rtc_connection_close(&client->connection);
        deliver(client, &client->up);
        cr_assert(opened == round && closed == round);
    }
}

Test(webrtc, nothing_is_resent_to_a_player_who_has_left)
{
    Client *client = dial(0, 1);
    run_round_trips(5);
    webrtc_send(server, 0, NET_CHANNEL_RELIABLE, (Bytes){zeros, 1});
    rtc_connection_close(&client->connection);
    run_round_trips(1);
    size_t sent = client->bytes_down;
    run_round_trips(3000);
    cr_assert(closed == 1 && client->bytes_down == sent);
    struct sctpstat stack;
    usrsctp_get_stat(&stack);
    cr_assert_eq(stack.sctps_timodata, 0);
}

Test(webrtc, one_host_cannot_take_every_place)
{
    for (int i = 0; i < CLIENTS; i++) {
        dial((uint16_t)i, i < 3 ? 1 : 2);
    }
    run_round_trips(5);
    cr_assert(opened == 3 && counters.drops[NET_WEB_OVER_LIMIT] == 1);
    cr_assert(clients[2].connection.association.state != ASSOCIATION_OPEN &&
              clients[3].connection.association.state == ASSOCIATION_OPEN);
}

Test(webrtc, junk_from_a_players_address_does_not_disconnect_them)
{
    Client *client = dial(0, 1);
    run_round_trips(5);
    uint8_t record[40] = {0, 0xFE, 0xFD, 0, 0, 0, 0, 0, 0, 0, 99, 0, 27, 2, 40};
    for (int i = 0; i < 8; i++) {
        record[0] = (uint8_t)(20 + i % 4);
        record[4] = (uint8_t)(i / 4); /* the epoch */
        for (uint8_t size = 0; size <= 27; size++) {
            record[12] = size;
            webrtc_receive(server, client->address, (Bytes){record, 13U + size}, now_us);
        }
    }
    association_send(&client->connection.association, NET_CHANNEL_RELIABLE, (Bytes){zeros, 1});
    run_round_trips(2);
    cr_assert(closed == 0 && messages == 1);
}

Test(webrtc, a_message_that_is_too_large_is_counted_and_disconnects)
{
    Client *client = dial(0, 1);
    run_round_trips(5);
    association_send(&client->connection.association, NET_CHANNEL_RELIABLE,
                     (Bytes){zeros, sizeof zeros});
    run_round_trips(2);
    cr_assert(messages == 0 && closed == 1 && counters.drops[NET_WEB_BAD_SCTP] == 1);
}

Test(webrtc, ticks_do_not_pile_up_in_an_outage_and_reliable_messages_have_a_bound)
{
    Client *client = dial(0, 1);
    run_round_trips(5);
    client->is_deaf = true;
    for (int tick = 0; tick < 400; tick++) {
        webrtc_send(server, 0, NET_CHANNEL_UNRELIABLE, (Bytes){zeros, 500});
        run_round_trips(1);
    }
    client->is_deaf = false;
    /* usrsctp reads the real clock before it gives up on a message. */
    for (int tries = 0; client->latest_size != 1; tries++) {
        require(tries < 20000, "no new tick gets through");
        webrtc_send(server, 0, NET_CHANNEL_UNRELIABLE, (Bytes){zeros, 1});
        run_round_trips(1);
        clock_sleep_us(MS_US);
    }
    cr_assert_leq(client->messages, 32);

    for (int i = 0; i < 1000; i++) {
        webrtc_send(server, 0, NET_CHANNEL_RELIABLE, (Bytes){zeros, 1000});
    }
    cr_assert(closed == 1 && counters.drops[NET_WEB_SLOW_READER] == 1);
}
