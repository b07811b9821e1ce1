#include "client/online/client.h"

#include "base/memory.h"
#include "base/time_units.h"
#include "client/online/messages.h"
#include "client/online/server_switcher.h"
#include "client/present/presenter.h"
#include "game/netcode.h"
#include "proto/carom/invite.h"
#include "proto/carom/user_text.h"

#include <fenv.h>

struct Client {
    ClientConfig config;
    /* What the link's definition points to. */
    NetGame game;
    NetLevel known_tables[NET_MAX_KNOWN_LEVELS];
    char label[INVITE_SIZE];
    char password[NET_PASSWORD_SIZE];

    ServerSwitcher switcher;
    ClientStatus status;
    const char *protocol_fault; /* what the server sent that no correct one does, or NULL */
    bool is_away;
    int64_t next_back_us; /* see say_if_back */
    AnswerBuffer answer;

    /* Of one run of ticks; NULL before the first. */
    Presenter *presenter;
    MispredictionMeter *meter; /* or NULL, if nobody wants the counts */
};

static NetClient *net_of(const Client *client)
{
    return client->switcher.current.net;
}

/* A server may also end a connection with no failure, but has no reason to unless it was asked for
 * the list of rooms. */
static void copy_failure(Client *client, const NetFailure *failure)
{
    ClientStatus *status = &client->status;
    bool is_expected = client->switcher.has_left || client->config.join.list_rooms;
    if (client->protocol_fault != NULL) {
        status->failure = NET_ERROR_PROTOCOL;
        fail(&status->error, "the server sent %s", client->protocol_fault);
    } else if (failure->error == NET_OK && !is_expected) {
        status->failure = NET_ERROR_REFUSED;
        fail(&status->error, "the server ended the connection");
    } else {
        status->failure = failure->error;
        text_clean(status->error.text, sizeof status->error.text, failure->text,
                   sizeof status->error.text);
    }
}

static void copy_server_name(Client *client)
{
    text_clean(client->status.server_name, sizeof client->status.server_name,
               net_client_status(net_of(client))->server.name, MAX_NAME_CHARACTERS);
}

static void refresh_status(Client *client)
{
    const ServerSwitcher *link = &client->switcher;
    const NetClientStatus *net = net_client_status(net_of(client));
    ClientStatus *status = &client->status;
    NetPhase phase = server_switcher_phase(link);
    if (phase == NET_PHASE_ENDED && status->phase != NET_PHASE_ENDED) {
        copy_failure(client, server_switcher_failure(link));
    }
    if (phase != status->phase && net->server.name[0] != '\0') {
        copy_server_name(client);
    }
    if (status->moves != link->moves) {
        status->move_reason = link->move_reason;
    }
    status->phase = phase;
    status->is_finding = server_switcher_is_finding(link);
    status->finding = link->finder.is_waiting ? link->finder.finding : (Finding){0};
    status->moves = link->moves;
    status->awaits_restart = net->awaits_restart;
    status->rtt_ms = net->rtt_ms;
    status->seat = link->current.has_run ? net->slot : status->seat;
    status->lost_place = net->lost_place && !client->config.join.spectate;
    status->stats = server_switcher_stats(link);
    memcpy(status->qualities, net->qualities, sizeof status->qualities);
}

static void on_input(void *context, const void *world, NetTick tick, void *input)
{
    (void)tick;
    Client *client = context;
    const Controller *controller = &client->config.controller;
    View view;
    view_of_world(world, &view);
    client->status.seat = net_client_status(net_of(client))->slot;
    *(Input *)input = controller->decide(controller->context, &view);
}

static bool on_trust(void *context, const NetFingerprint *server, char *text, size_t size)
{
    const TrustPolicy *trust = &((Client *)context)->config.trust;
    Error error;
    text_copy(error.text, sizeof error.text, text);
    bool is_trusted = trust->trusts != NULL && trust->trusts(trust->context, server, &error);
    text_copy(text, size, error.text);
    return is_trusted;
}

static void on_welcome(Client *client)
{
    const Welcome *room = &client->status.room;
    Join *join = &client->switcher.join;
    text_copy(join->resume_room, sizeof join->resume_room, room->room);
    /* If a fleet loses a public room, its people go to quick match, whichever way they came. */
    if (client->switcher.finder.is_fleet && !room->is_private) {
        join->room[0] = '\0';
    }
    server_switcher_renew_request(&client->switcher);
}

/* If a fleet loses the room, the next is on the table that was last played. */
static void remember_table(Client *client, const Table *table)
{
    Join *join = &client->switcher.join;
    if (client->switcher.finder.is_fleet && !join->spectate) {
        join->mode[0] = '\0';
        text_copy(join->table, sizeof join->table, table->spec.name);
    }
}

static void on_message(void *context, const void *data, size_t size)
{
    Client *client = context;
    ToClient message;
    if (!protobuf_decode(ToClient_fields, (Bytes){data, size}, &message) ||
        (!client->switcher.current.is_referred &&
         finder_receive(&client->switcher.finder, &message))) {
        return;
    }
    if (!messages_receive(&message, &client->status, &client->config.messages)) {
        client->protocol_fault = "a bad room code";
    } else if (message.which_kind == ToClient_welcome_tag) {
        on_welcome(client);
    } else if (message.which_kind == ToClient_answer_tag && client->config.join.has_question &&
               !answer_add(&client->answer, &message.kind.answer)) {
        client->protocol_fault = "a bad answer";
    }
    if (client->protocol_fault != NULL || client->answer.is_whole) {
        server_switcher_leave(&client->switcher);
    }
}

static void on_started(void *context, const NetLevel *level)
{
    Client *client = context;
    const Table *table = level->loaded;
    copy_server_name(client);
    remember_table(client, table);
    client->status.table = table;
    presenter_free(client->presenter);
    client->presenter = presenter_create(net_of(client), table, client->config.is_plain_rollback);
    if (client->meter != NULL) {
        *client->meter = (MispredictionMeter){client->config.mispredictions, table};
    }
}

static void on_confirmed(void *context, NetTick tick)
{
    Client *client = context;
    const Controller *controller = &client->config.controller;
    Events events = netcode_events(net_client_events_at(net_of(client), tick));
    client->status.seat = net_client_status(net_of(client))->slot;
    for (uint32_t i = 0; i < events.count; i++) {
        client->status.touches +=
            events.items[i].kind == EVENT_BALL_TOUCH && events.items[i].seat == client->status.seat;
    }
    uint64_t hash = 0;
    if (controller->confirmed != NULL && net_client_hash_at(net_of(client), tick, &hash)) {
        controller->confirmed(controller->context, tick, hash, &events);
    }
}

static void on_verified(void *context, const void *world, const NetStep *step)
{
    const Client *client = context;
    const HashListener *hashes = &client->config.hashes;
    TickInputs inputs = netcode_inputs(step);
    uint64_t hash = 0;
    net_client_hash_at(net_of(client), step->tick + 1, &hash);
    hashes->verified(hashes->context, world, &inputs, hash);
}

static void on_desynced(void *context, const NetDesync *desync)
{
    const HashListener *hashes = &((Client *)context)->config.hashes;
    hashes->desynced(hashes->context, desync);
}

static NetClientHooks hooks_for(Client *client)
{
    const ClientConfig *config = &client->config;
    return (NetClientHooks){
        .context = client,
        .input = config->controller.decide != NULL ? on_input : NULL,
        .trust = on_trust,
        .message = on_message,
        .started = on_started,
        .confirmed = on_confirmed,
        .verified = config->hashes.verified != NULL ? on_verified : NULL,
        .desynced = config->hashes.desynced != NULL ? on_desynced : NULL,
    };
}

Client *client_create(const ClientConfig *config, int64_t now_us)
{
    Client *client = must_allocate(1, sizeof *client);
    client->config = *config;
    client->status.seat = NO_SEAT;
    client->meter = config->mispredictions != NULL ? must_allocate(1, sizeof *client->meter) : NULL;

    const Catalog *catalog = config->catalog;
    client->game = netcode_game(catalog->simulation_id);
    text_copy(client->label, sizeof client->label,
              config->server_label != NULL ? config->server_label
                                           : net_address_text(config->server).text);
    text_copy(client->password, sizeof client->password,
              config->password != NULL ? config->password : "");
    NetClientDef def = {
        .game = &client->game,
        .transport = config->transport,
        .server = config->server,
        .server_label = client->label,
        .key = config->key,
        .password = client->password,
        .known_levels = client->known_tables,
        .known_level_count = (uint32_t)min_int(catalog->count, COUNT_OF(client->known_tables)),
        .history_ticks = 2 * TICKS_PER_SECOND,
        .input_delay_ticks = config->input_delay_ticks,
        .hooks = hooks_for(client),
    };
    for (uint32_t i = 0; i < def.known_level_count; i++) {
        client->known_tables[i] = netcode_level(catalog->tables[i]);
    }
    server_switcher_open(&client->switcher, &def, &config->join, &config->routes, now_us);
    return client;
}

void client_free(Client *client)
{
    if (client != NULL) {
        server_switcher_close(&client->switcher);
        presenter_free(client->presenter);
        answer_clear(&client->answer);
        free(client->meter);
        free(client);
    }
}

const ClientStatus *client_status(const Client *client)
{
    return &client->status;
}

const AnswerBuffer *client_answer(const Client *client)
{
    return &client->answer;
}

bool client_command(Client *client, const ToServer *command)
{
    uint8_t buffer[ToServer_size];
    ByteWriter writer = BYTE_WRITER(buffer);
    protobuf_encode(ToServer_fields, command, &writer);
    return net_client_send(net_of(client), writer.data, writer.size) == NET_OK;
}

bool client_say(Client *client, const char *text, Error *error)
{
    ToServer message = {.which_kind = ToServer_say_tag};
    return chat_parse(text, message.kind.say.text, error) &&
           (client_command(client, &message) || fail(error, "there is no connection"));
}

void client_set_input_delay(Client *client, uint32_t ticks)
{
    if (net_client_set_input_delay(net_of(client), ticks) == NET_OK) {
        client->switcher.def.input_delay_ticks = ticks;
    }
}

void client_set_away(Client *client, bool is_away)
{
    client->is_away = is_away;
}

void client_leave(Client *client)
{
    server_switcher_leave(&client->switcher);
    refresh_status(client);
}

/* Someone with no seat sends no inputs by which the server could tell. */
static void say_if_back(Client *client, int64_t now_us)
{
    const RoomMember *own = &client->status.roster.own;
    if (own->is_away && own->seat == NO_SEAT && !client->is_away &&
        now_us >= client->next_back_us && client_command(client, COMMAND(back, true))) {
        client->next_back_us = now_us + SECOND_US;
    }
}

void client_update(Client *client, int64_t now_us)
{
    /* A sound or graphics driver may have switched on flush-to-zero since the last call. */
    if (phys_check_float_mode() != PHYS_OK) {
        fesetenv(FE_DFL_ENV);
    }
    /* In a pause it predicts nothing, so that the ball stops where the server has it. */
    net_client_set_away(net_of(client), client->is_away || client->status.roster.pause_seconds > 0);
    say_if_back(client, now_us);
    server_switcher_update(&client->switcher, now_us);
    refresh_status(client);
}

bool client_frame(Client *client, int64_t now_us, Frame *frame)
{
    if (client->presenter == NULL) {
        return false;
    }
    presenter_draw(client->presenter, now_us, frame);
    if (client->meter != NULL) {
        misprediction_meter_add(client->meter, frame, &client->presenter->history);
    }
    return true;
}

void client_corrupt(Client *client, bool (*alter)(void *context, void *world), void *context)
{
    net_client_corrupt(net_of(client), alter, context);
}

const NetTransport *client_transport(const Client *client)
{
    return client->switcher.current.transport;
}

void client_set_addresses(Client *client, const NetAddressList *addresses)
{
    server_switcher_set_addresses(&client->switcher, addresses);
}
