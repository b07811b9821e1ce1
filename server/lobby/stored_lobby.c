#include "server/lobby/stored_lobby.h"

#include "base/memory.h"
#include "base/time_units.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/guest_list.h"

static StoredMember store_member(const Member *member)
{
    NetMemberInfo info = net_member_info(member->net);
    StoredMember stored = {
        .key.size = NET_KEY_SIZE,
        .place = info.id,
        .is_joining = net_room_pending_change(member->room->net, info.slot) == NET_SLOT_JOINED,
        .has_shown = true,
        .shown = member_describe(member),
        .came_to_watch = member->came_to_watch,
        .first_line = member->first_line,
    };
    memcpy(stored.key.bytes, member->key.bytes, NET_KEY_SIZE);
    stored.shown.is_ready = member->is_ready;
    return stored;
}

/* The players and the host, and as many others as fit. A public room's spectators simply join
 * again. */
static void store_members(const Room *room, StoredLobby *lobby)
{
    uint32_t others = COUNT_OF(lobby->members) - MAX_SEATS - 1;
    for (const Member *member = room->members; member != NULL; member = member->next) {
        bool is_needed = member_seat(member) != NO_SEAT || member->id == room->host;
        if (is_needed || (others > 0 && (room->is_private || member->wants_seat))) {
            lobby->members[lobby->members_count++] = store_member(member);
            others -= !is_needed;
        }
    }
}

ByteWriter stored_lobby_encode(const Room *room)
{
    StoredLobby *lobby = must_allocate(1, sizeof *lobby);
    store_members(room, lobby);
    for (; lobby->guests_count < room->guest_count; lobby->guests_count++) {
        lobby->guests[lobby->guests_count] = room->guests[lobby->guests_count];
    }
    const ChatHistory *chat = &room->chat;
    for (uint32_t i = chat->count - chat->stored_count; i < chat->count; i++) {
        lobby->chat[lobby->chat_count++] = chat->lines[i].chat;
        lobby->chat_ages[lobby->chat_ages_count++] =
            (uint32_t)((chat->now_us - chat->lines[i].said_us + SECOND_US) / SECOND_US);
    }
    for (; lobby->players_count < room->players.count; lobby->players_count++) {
        text_copy(lobby->players[lobby->players_count], sizeof *lobby->players,
                  room->players.keys[lobby->players_count].text);
    }
    lobby->arrivals = room->arrivals;
    lobby->host = room->host;
    lobby->is_locked = room->is_locked;
    lobby->has_setup = lobby->has_match = true;
    lobby->setup = room->setup;
    lobby->match = room->match;
    lobby->is_under_way = room->is_under_way;
    lobby->pause_ticks = room->pause_ticks;
    lobby->lines_said = room->chat.lines_said;
    ByteWriter writer = {.data = must_have(malloc(StoredLobby_size)), .capacity = StoredLobby_size};
    protobuf_encode(StoredLobby_fields, lobby, &writer);
    free(lobby);
    return writer;
}

static void read_released_checkpoint(StoredLobby *lobby, const Checkpoint *checkpoint)
{
    lobby->setup =
        (Setup){.bot_level = checkpoint->bot_level, .score_limit = checkpoint->score_limit};
    text_copy(lobby->setup.table, sizeof lobby->setup.table, checkpoint->table);
    for (uint32_t seat = 0; seat < checkpoint->seats_count; seat++) {
        const StoredSeat *old = &checkpoint->seats[seat];
        if (old->key.size != NET_KEY_SIZE) {
            continue;
        }
        StoredMember *member = &lobby->members[lobby->members_count++];
        StoredGuest *guest = &lobby->guests[lobby->guests_count++];
        *member = (StoredMember){.key.size = NET_KEY_SIZE,
                                 .place = old->place,
                                 .is_joining = old->is_joining,
                                 .shown = {++lobby->arrivals, .seat = seat, .wants_seat = true}};
        *guest = (StoredGuest){.key.size = NET_KEY_SIZE, .wins = old->is_joining ? 0 : old->wins};
        memcpy(member->key.bytes, old->key.bytes, NET_KEY_SIZE);
        memcpy(guest->key.bytes, old->key.bytes, NET_KEY_SIZE);
        text_copy(member->shown.name, sizeof member->shown.name, old->name);
    }
}

StoredLobby *stored_lobby_decode(Bytes encoded, const Checkpoint *checkpoint)
{
    StoredLobby *lobby = must_allocate(1, sizeof *lobby);
    if (encoded.size == 0) {
        read_released_checkpoint(lobby, checkpoint);
    } else if (!protobuf_decode(StoredLobby_fields, encoded, lobby)) {
        free(lobby);
        return NULL;
    }
    return lobby;
}

/* A player who changed rooms just before a crash can be in the checkpoints of both. The library
 * refuses the second place. */
static void restore_member(Room *room, const StoredMember *stored, int64_t hold_us)
{
    const RoomMember *shown = &stored->shown;
    NetPublicKey key;
    memcpy(key.bytes, stored->key.bytes, sizeof key.bytes);
    NetMember *net = stored->key.size == NET_KEY_SIZE && room_find_member(room, shown->id) == NULL
                         ? net_room_restore_member(room->net, &key, stored->place, shown->seat,
                                                   stored->is_joining, hold_us)
                         : NULL;
    if (net == NULL) {
        return;
    }
    char name[NAME_SIZE];
    text_clean(name, sizeof name, shown->name, MAX_NAME_CHARACTERS);
    room->arrivals = shown->id - 1;
    Member *member = room_add(room, net, name[0] != '\0' ? name : "Player",
                              shown->wants_seat || shown->seat != NO_SEAT);
    member->is_ready = shown->is_ready;
    member->wants_pause = shown->wants_pause;
    member->came_to_watch = stored->came_to_watch;
    member->first_line = stored->first_line;
    member->is_awaited = true;
    net_member_keep_place(net, true);
}

static void restore_match(Room *room, const StoredLobby *lobby)
{
    MatchResult *match = &room->match;
    *match = lobby->match;
    match->winner = match->winner < match->seats_count ? match->winner : NO_SEAT;
    for (pb_size_t seat = 0; seat < match->seats_count; seat++) {
        text_clean_in_place(match->seats[seat].name, NAME_SIZE, MAX_NAME_CHARACTERS);
    }
    const Match *played = room_world(room)->match;
    room->is_under_way = lobby->is_under_way && played->phase == PHASE_PLAY &&
                         !played->is_warm_up && match->seats_count == room_seat_count(room);
    room_set_pause(room, room->is_under_way ? lobby->pause_ticks : 0);
}

PlayerList stored_lobby_players(const StoredLobby *lobby)
{
    PlayerList players = {.count = lobby->players_count};
    for (uint32_t i = 0; i < players.count; i++) {
        text_copy(players.keys[i].text, sizeof players.keys[i].text, lobby->players[i]);
    }
    return players;
}

void stored_lobby_restore(Room *room, const StoredLobby *lobby, int64_t hold_us, int64_t stored_us)
{
    for (pb_size_t i = 0; i < lobby->members_count; i++) {
        restore_member(room, &lobby->members[i], hold_us);
    }
    for (pb_size_t i = 0; i < lobby->guests_count; i++) {
        NetPublicKey key;
        memcpy(key.bytes, lobby->guests[i].key.bytes, sizeof key.bytes);
        *guest_enter(room, &key) = lobby->guests[i];
    }
    for (pb_size_t i = 0; i < lobby->chat_count; i++) {
        room_keep_line(
            room, &(KeptLine){lobby->chat[i], stored_us - lobby->chat_ages[i] * SECOND_US}, true);
    }
    room->arrivals = lobby->arrivals;
    room->host = !room->is_reserved && room_find_member(room, lobby->host) != NULL ? lobby->host
                                                                                   : room->host;
    room->is_locked = lobby->is_locked;
    room->chat.lines_said = lobby->lines_said;
    room->setup = lobby->setup;
    room->setup.bot_count = (uint32_t)min_int(room->setup.bot_count, MAX_SEATS - 1);
    room->setup.bot_level = (int32_t)clamp_int(room->setup.bot_level, -1, 1);
    room->setup.score_limit = (uint32_t)min_int(room->setup.score_limit, MAX_SCORE_LIMIT);
    restore_match(room, lobby);
}
