/* What a fleet's servers read, apart from reports: a ticket, an envelope, Agones' description of a
 * game server, or a front's orders. The first byte chooses. */
#include "server/daemon/game_server_json.h"
#include "server/fleet/envelope.h"
#include "server/fleet/fleet_orders.h"
#include "tests/fuzz/fuzz.h"

typedef enum InputKind { TICKET, ENVELOPE, LISTING, ORDERS, INPUT_KINDS } InputKind;

static const Ticket issued = {.expires_us = 9, .room = "K7QD", .may_open = true};
static const NetPublicKey player = {{1}};
static const char secret[] = "what the front says";

static PairKeys keys_of(bool is_front)
{
    NetKeyPair front = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, 1});
    NetKeyPair game_server = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, 2});
    PairKeys keys;
    assert(is_front ? pair_keys_of_front(&keys, &front, &game_server.public_key)
                    : pair_keys_of_game_server(&keys, &game_server, &front.public_key));
    return keys;
}

static bool take_ticket(Bytes input)
{
    Join join = {.ticket.size = (pb_size_t)min_int((int64_t)input.size, sizeof join.ticket.bytes)};
    memcpy(join.ticket.bytes, input.data, join.ticket.size);
    Ticket ticket = {0};
    bool is_good =
        ticket_check(&join, &(TicketKey){{1}}, &player, 0, &ticket, &(Error){0}) == NET_OK;
    assert(!is_good || strcmp(ticket.room, issued.room) == 0);
    return is_good;
}

static bool take_envelope(Bytes input)
{
    uint8_t *copy = (uint8_t *)text_of(input);
    PairKeys keys = keys_of(false);
    Bytes plain = {0};
    bool is_good = envelope_sender(input, &(NetPublicKey){0}) &&
                   envelope_open(&keys, copy, input.size, &plain);
    assert(!is_good ||
           (plain.size == sizeof secret && memcmp(plain.data, secret, plain.size) == 0));
    free(copy);
    return is_good;
}

static bool take_listing(Bytes input)
{
    json_t *resource = json_loadb((const char *)input.data, input.size, 0, NULL);
    ServerListing listing;
    bool is_good = game_server_json_read(resource, &listing);
    assert(listing.free_rooms <= MAX_PLAYERS);
    assert(listing.address.family == NET_FAMILY_NONE ||
           (listing.address.family == NET_FAMILY_IPV4 && listing.address.port != 0));
    json_decref(resource);
    return is_good;
}

static bool take_orders(Bytes input)
{
    NetSim *network = net_sim_create(1, NULL);
    ServerConfig config =
        server_config(net_sim_transport_create(network, net_address_ipv4(1, 1), 1), &fuzz_catalog);
    Server *server = server_create(&config, 0);
    OrderLog log = {0};
    Outbox outbox = {0};
    ByteReader reader = {input};
    for (FromFront message; message_list_read(&reader, FromFront_fields, &message);) {
        if (message.which_kind == FromFront_order_tag) {
            fleet_order_follow(&log, 1, &message.kind.order, server, &outbox);
        }
    }
    server_free(server);
    net_transport_destroy(config.transport);
    net_sim_destroy(network);
    return log.last_order > 0;
}

static bool (*const takers[INPUT_KINDS])(Bytes) = {take_ticket, take_envelope, take_listing,
                                                   take_orders};

void fuzz_run(Bytes input)
{
    if (input.size > 0) {
        takers[input.data[0] % INPUT_KINDS]((Bytes){input.data + 1, input.size - 1});
    }
}

static void keep(InputKind kind, const void *data, size_t size)
{
    assert(takers[kind]((Bytes){data, size}));
    write_uint(&seed, kind, 1);
    write_bytes(&seed, data, size);
    seed_keep();
}

void fuzz_write_seeds(void)
{
#define KEY "abcdefghijklmnopqrstuvwx"
    Referral referral;
    ticket_issue(&issued, &(TicketKey){{1}}, &player, &referral);
    keep(TICKET, referral.ticket.bytes, referral.ticket.size);

    PairKeys keys = keys_of(true);
    MessageList envelope = envelope_seal(&keys, (Bytes){(const uint8_t *)secret, sizeof secret});
    keep(ENVELOPE, envelope.data, envelope.size);
    free(envelope.data);

    static const char listing[] =
        "{\"metadata\":{\"name\":\"a\",\"labels\":{\"" LABEL_KEY "\":\"" KEY "\"}},"
        "\"status\":{\"state\":\"Ready\",\"address\":\"node\",\"ports\":[{\"port\":7}],"
        "\"addresses\":[{\"type\":\"ExternalIP\",\"address\":\"192.0.2.1\"}],"
        "\"lists\":{\"rooms\":{\"capacity\":9,\"values\":[\"K7QD\"]}}}}";
    keep(LISTING, listing, strlen(listing));

    static const FleetOrder orders[] = {
        {1, FleetOrder_remove_tag, .kind.remove = {.key = KEY, .text = "Go"}},
        {2, FleetOrder_notice_tag, .kind.notice = {.text = "Hello"}},
        {3, FleetOrder_close_tag, .kind.close = "K7QD"},
        {4, FleetOrder_receipt_tag, .kind.receipt.room_id = 1},
    };
    MessageList list = {0};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        message_list_add(&list, FromFront_fields,
                         &(FromFront){FromFront_order_tag, .kind.order = orders[i]});
    }
    keep(ORDERS, list.data, list.size);
    free(list.data);
}
