#include "server/core/room.h"

#include "base/memory.h"
#include "game/match.h"
#include "server/core/stream.h"

/* A seat changes this far ahead, so that even distant players predict it instead of rolling back.
 */
enum { SEAT_NOTICE_TICKS = 30 };
_Static_assert(SEAT_NOTICE_TICKS + MAX_BEHIND_TICKS <= MAX_SCHEDULE_TICKS, "it must fit a packet");

Room *room_create(const char *code, bool is_private, const Table *table,
                  const MatchSettings *settings)
{
    Room *room = must_allocate(1, sizeof *room);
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
    authority_close(&room->authority);
    free(room);
}

static uint32_t seat_count(const Room *room)
{
    return room_table(room)->spec.seat_count;
}

uint32_t room_player_count(const Room *room)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < seat_count(room); seat++) {
        count += room->seated[seat] != NULL;
    }
    return count;
}

bool room_has_free_seat(const Room *room)
{
    return room_player_count(room) < seat_count(room);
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
    room->seated[seat] = guest;
    input_queue_start(&guest->inputs, room_now(room), room->last_inputs[seat]);
}

/* Returns whether the guest sat down. */
static bool offer_seat(Room *room, Guest *guest)
{
    for (uint32_t seat = 0; guest->wants_seat && guest->seat == NO_SEAT && seat < seat_count(room);
         seat++) {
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
    }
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

static bool has_queue(const Room *room)
{
    const Guest *guest = room->guests;
    while (guest != NULL && !(guest->wants_seat && guest->seat == NO_SEAT)) {
        guest = guest->next_in_room;
    }
    return guest != NULL;
}

/* The winner stays on. Whoever scored least goes to the back of the queue. */
static void rotate_seats(Room *room)
{
    const Seat *seats = room->authority.world->seats;
    Guest *last = NULL;
    for (uint32_t seat = 0; seat < seat_count(room); seat++) {
        bool has_played =
            room->seated[seat] != NULL && room->schedule[seat].command == SEAT_NO_COMMAND;
        if (has_played && (last == NULL || seats[seat].score < seats[last->seat].score)) {
            last = room->seated[seat];
        }
    }
    if (last != NULL && has_queue(room)) {
        room_remove(room, last);
        room_add(room, last);
    }
}

void room_step(Room *room)
{
    Tick now = room_now(room);
    TickInputs inputs = {0};
    for (uint32_t seat = 0; seat < seat_count(room); seat++) {
        if (room->seated[seat] != NULL) {
            room->last_inputs[seat] = input_queue_play(&room->seated[seat]->inputs, now);
        }
        inputs.seats[seat] = room->last_inputs[seat];
        if (room->schedule[seat].tick == now) {
            inputs.commands[seat] = (uint8_t)room->schedule[seat].command;
            room->schedule[seat] = (Scheduled){0};
        }
    }
    authority_step(&room->authority, &inputs);
    /* Timed so that the newcomer sits down when the result has been seen, and before a rematch. */
    const Match *match = room->authority.world->match;
    if (match->phase == PHASE_RESULT &&
        match->phase_ticks == LEAST_RESULT_TICKS - SEAT_NOTICE_TICKS - 1) {
        rotate_seats(room);
    }
}

static void send_rosters(Room *room)
{
    ToClient message = {.which_kind = ToClient_roster_tag};
    Roster *roster = &message.kind.roster;
    roster->names_count = (pb_size_t)seat_count(room);
    roster->spectators = room->guest_count - room_player_count(room);
    for (uint32_t seat = 0; seat < seat_count(room); seat++) {
        if (room->seated[seat] != NULL) {
            text_copy(roster->names[seat], sizeof roster->names[seat], room->seated[seat]->name);
        }
    }
    uint32_t queued = 0;
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        roster->queue_place = guest->wants_seat && guest->seat == NO_SEAT ? ++queued : 0;
        guest_tell(guest, &message);
    }
}

void room_publish(Room *room, int64_t now_us)
{
    if (room->roster_changed) {
        room->roster_changed = false;
        send_rosters(room);
    }
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        stream_publish(guest, now_us);
    }
}
