#include "tests/sim/ledger.h"

#include "server/lobby/rooms.h"

static SeenMatch *find_match(Ledger *ledger, uint64_t room_id, uint32_t number)
{
    for (SeenMatch *match = ledger->open; match < ledger->open + ledger->open_count; match++) {
        if (match->room_id == room_id && match->number == number) {
            return match;
        }
    }
    return NULL;
}

static const Room *find_room(const Server *server, uint64_t id)
{
    const Room *room = server->rooms;
    while (room != NULL && room->id != id) {
        room = room->next;
    }
    return room;
}

static const char *watch_seat(SeenSeat *seen, const Room *room, uint32_t seat)
{
    const Member *player = room_player(room, seat);
    Occupant occupant = room_world(room)->seats[seat].occupant;
    seen->had_stand_in |= occupant == OCCUPANT_STAND_IN;
    if (player == NULL || !occupant_is_person(occupant) ||
        net_room_pending_change(room->net, seat) == NET_SLOT_JOINED) {
        seen->is_gone = seen->has_person;
        return NULL;
    }
    if (seen->has_person &&
        (seen->is_gone || memcmp(&seen->key, &player->key, NET_KEY_SIZE) != 0)) {
        return "a seat has had two people in one match";
    }
    if (!seen->has_person) {
        text_copy(seen->name, sizeof seen->name, player->name);
    }
    seen->has_person = true;
    seen->key = player->key;
    seen->is_awaited &= !member_is_connected(player);
    return NULL;
}

static const char *watch_match(SeenMatch *match, const Room *room)
{
    const char *problem = NULL;
    for (uint32_t seat = 0; problem == NULL && seat < room_seat_count(room); seat++) {
        problem = watch_seat(&match->seats[seat], room, seat);
    }
    return problem;
}

/* The world alone says that a match has begun: at its first tick of play. */
static const char *watch_room(Ledger *ledger, const Room *room)
{
    const Match *played = room_world(room)->match;
    SeenMatch *match = find_match(ledger, room->id, played->number);
    bool is_play = played->phase == PHASE_PLAY && !played->is_warm_up;
    if (match != NULL) {
        return is_play ? watch_match(match, room) : "a match is over, and has no result";
    }
    if (!is_play || room_phase(room) != ROOM_MATCH) {
        return is_play && played->number != room->match.match_number ? "a match has begun unnoticed"
                                                                     : NULL;
    }
    if (played->phase_ticks != 0 || ledger->open_count == MAX_SEEN_MATCHES) {
        return "a match was not stored as it began, or has begun again after its result";
    }
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        if (room_player(room, seat) != NULL && !member_is_connected(room_player(room, seat))) {
            return "someone who is away has started a match";
        }
    }
    match = &ledger->open[ledger->open_count++];
    *match = (SeenMatch){room->id, played->number};
    return watch_match(match, room);
}

const char *ledger_watch(Ledger *ledger, const Server *server)
{
    const char *problem = NULL;
    for (const Room *room = server->rooms; problem == NULL && room != NULL; room = room->next) {
        problem = watch_room(ledger, room);
    }
    return problem;
}

static const char *check_seat(const SeenSeat *seen, const ResultSeat *entry)
{
    if (seen->has_person != result_seat_is_person(entry) ||
        (seen->has_person && (memcmp(entry->key.bytes, &seen->key, NET_KEY_SIZE) != 0 ||
                              strcmp(entry->name, seen->name) != 0))) {
        return "a result does not name who played";
    }
    if (entry->has_left && !seen->is_gone) {
        return "a result says that someone left who stayed";
    }
    /* Only a stalled server plays many ticks between two looks. */
    return seen->has_person && !seen->had_stand_in && entry->bot_ticks > TICKS_PER_SECOND / 4
               ? "a result credits a bot that never played"
               : NULL;
}

static const char *check_result(const SeenMatch *match, const MatchResult *result)
{
    bool has_leaver = false;
    for (uint32_t seat = 0; seat < result->seats_count; seat++) {
        const char *problem = check_seat(&match->seats[seat], &result->seats[seat]);
        if (problem != NULL) {
            return problem;
        }
        has_leaver |= result->seats[seat].has_left && !match->seats[seat].is_awaited;
    }
    if (result->winner != NO_SEAT &&
        (result->outcome == OUTCOME_ABANDONED || result->seats[result->winner].has_left)) {
        return "a result has a winner who cannot be";
    }
    return result->outcome == OUTCOME_FORFEIT && !has_leaver
               ? "a forfeit has no leaver, or only one whom the server's stop cut off"
               : NULL;
}

const char *ledger_note_saved(Ledger *ledger, const Server *server, const SavedRoom *saved)
{
    const Room *room = find_room(server, saved->checkpoint.room_id);
    const char *problem = room != NULL && saved->result == NULL ? watch_room(ledger, room) : NULL;
    SeenMatch *match =
        find_match(ledger, saved->checkpoint.room_id, saved->checkpoint.match_number);
    if (saved->result == NULL) {
        if (match != NULL) {
            memcpy(match->stored_seats, match->seats, sizeof match->seats);
        }
        return problem;
    }
    if (match == NULL || match->number != saved->result->match_number) {
        return "a match has two results, or one and no beginning";
    }
    for (uint32_t seat = 0; room == NULL && seat < MAX_SEATS; seat++) {
        match->seats[seat].is_gone = true;
    }
    problem = room != NULL ? watch_match(match, room) : NULL;
    problem = problem != NULL ? problem : check_result(match, saved->result);
    ledger->outcomes[saved->result->outcome]++;
    *match = ledger->open[--ledger->open_count];
    return problem;
}

void ledger_note_join(Ledger *ledger, const NetFingerprint *key)
{
    for (SeenMatch *match = ledger->open; match < ledger->open + ledger->open_count; match++) {
        for (SeenSeat *seen = match->seats; seen < match->seats + MAX_SEATS; seen++) {
            if (seen->is_awaited && !seen->is_gone &&
                strcmp(net_key_fingerprint(&seen->key).text, key->text) == 0) {
                seen->is_awaited = false;
            }
        }
    }
}

void ledger_rewind(Ledger *ledger)
{
    for (SeenMatch *match = ledger->open; match < ledger->open + ledger->open_count; match++) {
        memcpy(match->seats, match->stored_seats, sizeof match->seats);
    }
}

void ledger_note_restored(Ledger *ledger, const Server *server)
{
    for (SeenMatch *match = ledger->open; match < ledger->open + ledger->open_count; match++) {
        const Room *room = find_room(server, match->room_id);
        for (uint32_t seat = 0; room != NULL && seat < MAX_SEATS; seat++) {
            match->seats[seat].is_awaited = room_player(room, seat) != NULL;
        }
    }
}
