#include "tests/fleet/fleet_sim.h"

#include "base/memory.h"
#include "server/fleet/placement.h"
#include "server/fleet/report.h"
#include "server/fleet/upgrade.h"

enum { PEERS = 64 };

#define STEP_US (2 * MS_US)
#define SWEEP_US (250 * MS_US)
/* A game server's clock has nothing to do with the front's. */
#define POD_CLOCK_US (1000 * SECOND_US)

FleetSim *fleet;

static NetTransport *plug_in(uint32_t peers)
{
    NetAddress address = net_address_ipv4(0xC0000200U + ++fleet->addresses_given, DEFAULT_PORT);
    return must_have(net_sim_transport_create(fleet->network, address, peers));
}

static int32_t rating_of(void *context, const char *mode, const char *fingerprint)
{
    (void)context;
    (void)mode;
    const Guest *guest = fleet->guests;
    while (strcmp(guest->key.text, fingerprint) != 0) {
        guest++;
    }
    return guest->rating;
}

void fleet_restart_front(void)
{
    Front *front = &fleet->front;
    server_free(front->server);
    front_clear(front);
    *front = (Front){server_create(&fleet->config, fleet->now_us),
                     &fleet->catalog,
                     {NULL, rating_of},
                     MAX_GUESTS,
                     MAX_GUESTS,
                     {front->directory.run + 1, fleet->catalog.simulation_id}};
    for (uint32_t i = 0; i < fleet->pod_count; i++) {
        directory_put(&front->directory, &fleet->pods[i].listing, fleet->now_us);
    }
    directory_end_list(&front->directory);
}

void fleet_open(void)
{
    fleet = must_allocate(1, sizeof *fleet);
    catalog_open(&fleet->catalog);
    fleet->network = net_sim_create(1, NULL);
    fleet->now_us = SECOND_US;
    fleet->config = server_config(plug_in(PEERS), &fleet->catalog);
    fleet->config.front = placement_hooks(&fleet->front);
    fleet_restart_front();
    fleet_add_pod(MAX_GUESTS);
}

void fleet_close(void)
{
    for (Guest *guest = fleet->guests; guest < fleet->guests + fleet->guest_count; guest++) {
        client_free(guest->client);
        net_transport_destroy(guest->config.transport);
    }
    for (Pod *pod = fleet->pods; pod < fleet->pods + fleet->pod_count; pod++) {
        fleet_kill(pod);
        net_transport_destroy(pod->config.transport);
    }
    server_free(fleet->front.server);
    front_clear(&fleet->front);
    net_transport_destroy(fleet->config.transport);
    net_sim_destroy(fleet->network);
    catalog_close(&fleet->catalog);
    free(fleet);
}

static void keep_result(void *context, SavedRoom *room)
{
    ((Pod *)context)->result = *room->result;
    free(room);
}

Pod *fleet_add_pod(uint32_t free_rooms)
{
    Pod *pod = &fleet->pods[fleet->pod_count++];
    pod->config = server_config(plug_in(PEERS), &fleet->catalog);
    pod->config.needs_tickets = true;
    pod->config.storage = (StorageHooks){pod, .save = keep_result};
    pod->config.goodbye = "it is being replaced";
    pod->server = server_create(&pod->config, fleet->now_us + POD_CLOCK_US);
    pod->listing = (ServerListing){.key = net_key_fingerprint(&pod->config.key.public_key),
                                   .address = pod->config.transport->address,
                                   .free_rooms = free_rooms,
                                   .takes_rooms = true};
    text_format(pod->listing.name, sizeof pod->listing.name, "pod-%u", fleet->pod_count);
    pair_keys_of_game_server(&pod->keys, &pod->config.key, &fleet->config.key.public_key);
    server_set_ticket_key(pod->server, &pod->keys.tickets);
    directory_put(&fleet->front.directory, &pod->listing, fleet->now_us);
    return pod;
}

void fleet_kill(Pod *pod)
{
    static const NetConditions dead = {.loss_percent = 100};
    net_sim_set_conditions(pod->config.transport, &dead, &dead);
    server_free(pod->server);
    pod->server = NULL;
}

static bool trust_front(void *context, const NetFingerprint *server, Error *error)
{
    (void)context;
    return strcmp(server->text, net_key_fingerprint(&fleet->config.key.public_key).text) == 0 ||
           fail(error, "that is not the front");
}

static NetTransport *open_route(void *context, const Referral *referral, NetAddress *address,
                                Error *error)
{
    (void)error;
    net_address_parse(referral->host, (uint16_t)referral->port, address);
    return ((Guest *)context)->referred = plug_in(NET_CLIENT_PEERS);
}

static void close_route(void *context, NetTransport *transport)
{
    (void)context;
    net_transport_destroy(transport);
}

static Input decide(void *context, const View *view)
{
    Guest *guest = context;
    return autopilot_decide(&guest->pilot, status_of(guest)->table, status_of(guest)->seat, view);
}

static void count_room(void *context, const PublicRoom *room)
{
    (void)room;
    ((Guest *)context)->rooms_listed++;
}

Guest *fleet_add_guest(const char *room)
{
    Guest *guest = &fleet->guests[fleet->guest_count++];
    guest->config = (ClientConfig){plug_in(NET_CLIENT_PEERS),
                                   &fleet->catalog,
                                   fleet->config.transport->address,
                                   .key = net_key_generate(),
                                   .join.is_always_ready = true,
                                   .trust.trusts = trust_front,
                                   .routes = {guest, open_route, close_route},
                                   .controller = {guest, decide},
                                   .messages = {guest, .listed = count_room}};
    guest->pilot = autopilot_start(fleet->guest_count);
    guest->key = net_key_fingerprint(&guest->config.key.public_key);
    text_copy(guest->config.join.room, ROOM_CODE_SIZE, room);
    return guest;
}

void fleet_restart_guest(Guest *guest)
{
    client_free(guest->client);
    guest->client = NULL;
}

/* The census goes through its encoding, as it would on the wire. */
static void exchange_report(Pod *pod)
{
    Front *front = &fleet->front;
    GameServer *known = directory_find_key(&front->directory, &pod->listing.key);
    ServerState state = {.clock_us = fleet->now_us + POD_CLOCK_US,
                         .protocol = NET_PROTOCOL_VERSION,
                         .simulation_id = fleet->catalog.simulation_id,
                         .max_players = pod->config.max_players,
                         .claim_us = 20 * SECOND_US,
                         .front_run = pod->orders.front_run,
                         .last_order = pod->orders.last_order,
                         .has_census = true};
    MessageList report = {0};
    Census census = census_take(pod->server);
    census_write(&census, &report);
    census_clear(&census);
    ByteReader reader = {message_list_bytes(&report)};
    cr_assert(report_read_rest(&reader, &(ReportListener){0}, &known->last_event, &census));
    census_index(&census, &fleet->catalog, &front->ratings);
    pair_keys_of_front(&known->keys, &fleet->config.key, &pod->config.key.public_key);
    front_take_report(front, known, &state, &census, fleet->now_us);
    census_clear(&census);
    free(report.data);
    for (uint32_t i = 0; i < known->order_count; i++) {
        fleet_order_follow(&pod->orders, front->directory.run, &known->orders[i], pod->server,
                           &pod->outbox);
    }
    if (known->must_drain) {
        server_drain(pod->server);
    }
}

static void allocate_on(void *context, const GameServer *server)
{
    (void)context;
    Pod *pod = fleet->pods;
    while (strcmp(pod->listing.name, server->listing.name) != 0) {
        pod++;
    }
    ListValue values[MAX_ALLOCATED_AT_ONCE];
    uint32_t count = bookings_begin_allocation(&fleet->front.bookings, values);
    for (uint32_t i = 0; i < count && pod->listing.free_rooms > 0; i++, pod->listing.free_rooms--) {
        bookings_grant(&fleet->front.bookings, values[i].text, server, fleet->now_us);
        pod->listing.is_allocated = true;
    }
    bookings_end_allocation(&fleet->front.bookings);
}

static void update_front(void)
{
    Front *front = &fleet->front;
    server_update(front->server, fleet->now_us);
    if (fleet->now_us % SWEEP_US != 0) {
        return;
    }
    upgrade_each_candidate(&front->directory, fleet->now_us, allocate_on, NULL);
    front->is_full = bookings_waiting(&front->bookings, NULL) > 0;
    for (Pod *pod = fleet->pods; pod < fleet->pods + fleet->pod_count; pod++) {
        directory_put(&front->directory, &pod->listing, fleet->now_us);
        if (pod->server == NULL || pod->is_stalled || fleet->now_us % REPORT_INTERVAL_US != 0) {
            continue;
        }
        if (pod->is_cut_off) {
            server_excuse_absent(pod->server);
        } else {
            exchange_report(pod);
        }
    }
    front_sweep(front, fleet->now_us);
}

void fleet_run(double seconds)
{
    for (int64_t end_us = fleet->now_us + (int64_t)(seconds * SECOND_US); fleet->now_us < end_us;) {
        fleet->now_us += STEP_US;
        net_sim_set_time(fleet->network, fleet->now_us);
        update_front();
        for (Pod *pod = fleet->pods; pod < fleet->pods + fleet->pod_count; pod++) {
            if (pod->server != NULL && !pod->is_stalled) {
                server_update(pod->server, fleet->now_us + POD_CLOCK_US);
            }
        }
        for (Guest *guest = fleet->guests; guest < fleet->guests + fleet->guest_count; guest++) {
            if (guest->client == NULL) {
                guest->client = client_create(&guest->config, fleet->now_us);
            }
            client_update(guest->client, fleet->now_us);
        }
    }
}
