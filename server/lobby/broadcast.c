#include "server/lobby/broadcast.h"

#include "game/mode.h"
#include "server/lobby/guest_list.h"

enum { ROSTER_INTERVAL_TICKS = TICKS_PER_SECOND / 10 };

typedef struct EncodedMessage {
    uint8_t data[ToClient_size];
    size_t size;
} EncodedMessage;

static void encode(const ToClient *message, EncodedMessage *encoded)
{
    ByteWriter writer = BYTE_WRITER(encoded->data);
    protobuf_encode(ToClient_fields, message, &writer);
    encoded->size = writer.size;
}

void join_send(NetJoin *join, const ToClient *message)
{
    EncodedMessage encoded;
    encode(message, &encoded);
    net_join_send(join, encoded.data, encoded.size);
}

void member_send(const Member *member, const ToClient *message)
{
    EncodedMessage encoded;
    encode(message, &encoded);
    net_member_send(member->net, encoded.data, encoded.size);
}

void room_send_to_all(const Room *room, const ToClient *message)
{
    for (const Member *member = room->members; member != NULL; member = member->next) {
        member_send(member, message);
    }
}

void member_send_notice(const Member *member, const char *text)
{
    ToClient message = {.which_kind = ToClient_chat_tag, .kind.chat.seat = NO_SEAT};
    text_copy(message.kind.chat.text, sizeof message.kind.chat.text, text);
    member_send(member, &message);
}

void room_send_notice(const Room *room, const char *format, ...)
{
    char text[CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const Member *member = room->members; member != NULL; member = member->next) {
        member_send_notice(member, text);
    }
}

ToClient welcome_to(const Room *room, const ServerConfig *config)
{
    ToClient message = {.which_kind = ToClient_welcome_tag};
    Welcome *welcome = &message.kind.welcome;
    *welcome =
        (Welcome){.is_private = room->is_private, .has_page = config->web_transports[0] != NULL};
    text_copy(welcome->page_url, sizeof welcome->page_url, config->page_url);
    text_copy(welcome->room, sizeof welcome->room, room->code);
    return message;
}

void member_send_tables(const Member *member, const Catalog *catalog)
{
    ToClient message = {.which_kind = ToClient_tables_tag};
    Tables *page = &message.kind.tables;
    for (uint32_t i = 0; i < catalog->count; i++) {
        const TableSpec *spec = &catalog->tables[i]->spec;
        TableName *table = &page->tables[page->tables_count++];
        text_copy(table->mode, sizeof table->mode, spec->mode->name);
        text_copy(table->name, sizeof table->name, spec->name);
        table->seats = spec->seat_count;
        if (page->tables_count == COUNT_OF(page->tables) || i + 1 == catalog->count) {
            member_send(member, &message);
            *page = (Tables){.first = i + 1};
        }
    }
}

RoomMember member_describe(const Member *member)
{
    RoomMember shown = {.id = member->id,
                        .seat = member_seat(member),
                        .wants_seat = member->wants_seat,
                        .is_ready = member_is_ready(member),
                        .is_away = !member_is_present(member),
                        .wants_pause = member->wants_pause,
                        .is_typing = member->is_typing,
                        .wins = guest_wins(member)};
    text_copy(shown.name, sizeof shown.name, member->name);
    return shown;
}

static RoomMember describe_with_votes(const Member *member, const Catalog *catalog)
{
    RoomMember shown = member_describe(member);
    shown.is_moderator = member->is_moderator;
    shown.voted_out = member->voted_out;
    for (uint32_t i = 0; member->vote != NULL && i < catalog->count; i++) {
        shown.vote = catalog->tables[i] == member->vote ? i + 1 : shown.vote;
    }
    return shown;
}

/* In a crowd, those who have just spoken are the ones that a vote or a moderator must reach. */
static bool must_be_listed(const Member *member)
{
    enum { LATEST_LINES = 8 };
    return member_seat(member) != NO_SEAT ||
           (member->last_line != 0 &&
            member->room->chat.lines_said - member->last_line < LATEST_LINES);
}

static void list_members(const Room *room, const Catalog *catalog, Roster *roster)
{
    uint32_t others = COUNT_OF(roster->members);
    for (const Member *member = room->members; member != NULL; member = member->next) {
        others -= must_be_listed(member);
    }
    for (const Member *member = room->members; member != NULL; member = member->next) {
        if (must_be_listed(member) || others > 0) {
            roster->members[roster->members_count++] = describe_with_votes(member, catalog);
            others -= !must_be_listed(member);
        }
    }
}

static void send_to_moderator(const Member *moderator, ToClient message, const AccessPolicy *access)
{
    Roster *roster = &message.kind.roster;
    for (pb_size_t i = 0; access->may_chat != NULL && i < roster->members_count; i++) {
        const Member *member = room_find_member(moderator->room, roster->members[i].id);
        roster->members[i].is_muted =
            !access->may_chat(access->context, &member->fingerprint,
                              net_member_info(member->net).address, &(Error){0});
    }
    member_send(moderator, &message);
}

static void name_seats(const Room *room, Roster *roster)
{
    bool shows_match = roster->phase == ROOM_MATCH || roster->phase == ROOM_RESULT;
    roster->names_count = (pb_size_t)room_seat_count(room);
    roster->left_seats = shows_match ? room_left_seats(room) : 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        text_copy(roster->names[seat], NAME_SIZE,
                  player != NULL ? player->name
                  : shows_match  ? room->match.seats[seat].name
                                 : "");
    }
}

void room_send_roster(Room *room, const ServerConfig *config)
{
    const Catalog *catalog = config->catalog;
    if (!room->roster_changed || tick_is_before(room->server_ticks, room->next_roster_ticks)) {
        return;
    }
    room->roster_changed = false;
    room->next_roster_ticks = room->server_ticks + ROSTER_INTERVAL_TICKS;
    ToClient message = {.which_kind = ToClient_roster_tag};
    Roster *roster = &message.kind.roster;
    *roster = (Roster){
        .spectators = room->member_count - room_player_count(room),
        .state = room->state,
        .phase = room_phase(room),
        .member_count = room->member_count,
        .has_own = true,
        .host = room->host,
        .is_locked = room->is_locked,
        .has_setup = true,
        .setup = room->setup,
        .pause_seconds = (room->pause_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,
        .is_rated = room->is_under_way && result_is_rated(&room->match),
        .has_newcomer = room->has_newcomer,
        .is_reserved = room->is_reserved,
        .missing_players = room_missing_players(room),
    };
    name_seats(room, roster);
    list_members(room, catalog, roster);
    uint32_t queued = 0;
    for (const Member *member = room->members; member != NULL; member = member->next) {
        roster->queue_place = member_is_queueing(member) ? ++queued : 0;
        roster->own = describe_with_votes(member, catalog);
        roster->may_only_watch = !room_may_seat(room, &member->fingerprint);
        if (member->is_moderator) {
            send_to_moderator(member, message, &config->access);
        } else {
            member_send(member, &message);
        }
    }
}
