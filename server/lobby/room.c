#include "server/lobby/room.h"

#include "base/memory.h"
#include "game/match.h"
#include "netcode/server/stream.h"

#include <sodium.h>

Room *room_create(const ServerConfig *config, const char *code, bool is_private, const Table *table,
                  const MatchSettings *settings)
{
    Room *room = must_allocate(1, sizeof *room);
    randombytes_buf(&room->id, sizeof room->id);
    room->simulation_id = config->catalog->simulation_id;
    room->journal.storage = &config->storage;
    text_copy(room->code, sizeof room->code, code);
    room->is_private = is_private;
    authority_open(&room->authority, table, settings);
    for (uint32_t seat = 0; seat < table->spec.seat_count; seat++) {
        room->last_inputs[seat].axis = AXIS_CENTER;
    }
    return room;
}

void room_free(Room *room)
{
    journal_close(room);
    authority_close(&room->authority);
    free(room);
}

uint32_t room_player_count(const Room *room)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        count += room->seated[seat] != NULL;
    }
    return count;
}

bool room_has_anyone_connected(const Room *room)
{
    const Guest *guest = room->guests;
    while (guest != NULL && !guest_is_connected(guest)) {
        guest = guest->next_in_room;
    }
    return guest != NULL;
}

bool room_has_free_seat(const Room *room)
{
    return room_player_count(room) < room_seat_count(room);
}

/* A command that has not yet happened is overtaken by the next one for its seat. */
static void schedule(Room *room, uint32_t seat, SeatCommand command)
{
    uint32_t notice = room->guest_count > 1 ? SEAT_NOTICE_TICKS : 0;
    room->schedule[seat] = (Scheduled){command, room_now(room) + notice};
}

static void put_in_seat(Room *room, Guest *guest, uint32_t seat)
{
    guest->seat = seat;
    guest->stream.first_of_seat = (uint8_t)(guest->stream.number + 1);
    guest->idle_seconds = 0;
    room->seated[seat] = guest;
    input_queue_start(&guest->inputs, room_now(room), room->last_inputs[seat]);
}

/* Returns whether the guest sat down. */
static bool offer_seat(Room *room, Guest *guest)
{
    for (uint32_t seat = 0; guest_is_queueing(guest) && seat < room_seat_count(room); seat++) {
        if (room->seated[seat] == NULL) {
            put_in_seat(room, guest, seat);
            schedule(room, seat, SEAT_JOIN);
            return true;
        }
    }
    return false;
}

/* The pointer that leads to a guest, or with NULL the one at the end of the list. */
static Guest **place_of(Room *room, const Guest *guest)
{
    Guest **place = &room->guests;
    while (*place != guest) {
        place = &(*place)->next_in_room;
    }
    return place;
}

void room_add(Room *room, Guest *guest)
{
    *place_of(room, NULL) = guest;
    guest->next_in_room = NULL;
    guest->room = room;
    guest->seat = NO_SEAT;
    room->guest_count++;
    room->roster_changed = true;
    offer_seat(room, guest);
    stream_restart(guest, room_now(room));
}

void room_replace(Room *room, Guest *old, Guest *guest)
{
    *place_of(room, old) = guest;
    guest->next_in_room = old->next_in_room;
    guest->room = room;
    guest->seat = NO_SEAT;
    if (old->seat != NO_SEAT) {
        put_in_seat(room, guest, old->seat);
        /* So that it takes over with its own first input, whose press counters may be others. */
        input_queue_dry_up(&guest->inputs);
    }
    offer_seat(room, guest);
    old->room = NULL;
    room->roster_changed = true;
    stream_restart(guest, room_now(room));
}

static void seat_the_queue(Room *room)
{
    for (Guest *waiting = room->guests; waiting != NULL; waiting = waiting->next_in_room) {
        if (offer_seat(room, waiting)) {
            stream_restart(waiting, room_now(room));
        }
    }
}

void room_remove(Room *room, Guest *guest)
{
    if (guest->seat != NO_SEAT) {
        room->seated[guest->seat] = NULL;
        schedule(room, guest->seat, SEAT_LEAVE);
    }
    *place_of(room, guest) = guest->next_in_room;
    guest->room = NULL;
    room->guest_count--;
    room->roster_changed = true;
    seat_the_queue(room);
}

void room_restore_seat(Room *room, uint32_t seat, Guest *guest, bool is_joining)
{
    Occupant occupant = room->authority.world->seats[seat].occupant;
    bool is_persons = occupant == OCCUPANT_PERSON || occupant == OCCUPANT_STAND_IN;
    if (guest != NULL) {
        *place_of(room, NULL) = guest;
        guest->room = room;
        room->guest_count++;
        put_in_seat(room, guest, seat);
        input_queue_dry_up(&guest->inputs);
    }
    if (guest != NULL ? is_joining || !is_persons : is_persons) {
        schedule(room, seat, guest != NULL ? SEAT_JOIN : SEAT_LEAVE);
    }
}

void room_drain(Room *room)
{
    /* Long enough to see the result, and short of a rematch or a change of seats. */
    enum { FAREWELL_TICKS = 2 * TICKS_PER_SECOND };
    const Match *match = room->authority.world->match;
    bool is_over = match->phase == PHASE_COUNTDOWN ||
                   (match->phase == PHASE_RESULT && match->phase_ticks >= FAREWELL_TICKS);
    RoomState state = is_over ? ROOM_DRAINED : ROOM_LAST_MATCH;
    room->roster_changed |= room->state != state;
    room->state = state;
}

/* These need no notice: others treat a stand-in as being just as unpredictable as its person. */
static SeatCommand follow_presence(const Room *room, const Guest *player)
{
    Occupant occupant = room->authority.world->seats[player->seat].occupant;
    if (input_queue_is_dry(&player->inputs)) {
        return occupant == OCCUPANT_PERSON ? SEAT_AWAY : SEAT_NO_COMMAND;
    }
    return occupant == OCCUPANT_STAND_IN ? SEAT_RETURN : SEAT_NO_COMMAND;
}

static void play_seat(Room *room, uint32_t seat, TickInputs *inputs)
{
    Tick now = room_now(room);
    Guest *player = room->seated[seat];
    Scheduled *change = &room->schedule[seat];
    if (player != NULL) {
        Input input = input_queue_play(&player->inputs, now);
        player->idle_seconds =
            input_equal(input, room->last_inputs[seat]) ? player->idle_seconds : 0;
        room->last_inputs[seat] = input;
    }
    inputs->seats[seat] = room->last_inputs[seat];
    if (change->command != SEAT_NO_COMMAND && change->tick == now) {
        inputs->commands[seat] = (uint8_t)change->command;
        *change = (Scheduled){0};
    } else if (change->command == SEAT_NO_COMMAND && player != NULL) {
        inputs->commands[seat] = (uint8_t)follow_presence(room, player);
        /* Those before its first input could have come say nothing of its link. */
        if (player->channel.ticks_received > 0) {
            bool is_late = !input_queue_came_in_time(&player->inputs, now);
            link_gauge_count_input(&player->gauge, is_late);
            room->stats->inputs += !input_queue_is_dry(&player->inputs);
            room->stats->late_inputs += is_late && !input_queue_is_dry(&player->inputs);
        }
    }
}

void room_step(Room *room)
{
    room->beats++;
    if (room_is_paused(room)) {
        return;
    }
    TickInputs inputs = {.interrupts = room->will_interrupt};
    room->will_interrupt = false;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        play_seat(room, seat, &inputs);
    }
    journal_before_step(room);
    authority_step(&room->authority, &inputs);
    journal_after_step(room, &inputs);
}
