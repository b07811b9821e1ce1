#include "netcode/server/disconnect.h"

#include "base/log.h"

#include <stdlib.h>

static void forget(Server *server, Guest *guest, const char *why)
{
    if (guest->room != NULL) {
        log_info("%s left room %s: %s",
                 guest->address.port != 0 ? address_text(guest->address).text : guest->name,
                 guest->room->code, why);
        lobby_remove(&server->lobby, guest);
    }
    if (guest->is_admitted) {
        *(guest_is_connected(guest) ? &server->stats.players : &server->stats.held_places) -= 1;
    }
    if (guest_is_connected(guest)) {
        server->guests[guest->peer] = NULL;
    }
    free(guest->waiting_join);
    free(guest);
}

static void hang_up(Guest *guest, Reason reason, const char *text)
{
    if (guest->handshake.messages_done == NOISE_MESSAGES) {
        ToClient message = {.which_kind = ToClient_farewell_tag, .kind.farewell.reason = reason};
        text_copy(message.kind.farewell.text, sizeof message.kind.farewell.text, text);
        guest_tell(guest, &message);
    }
    if (guest_is_connected(guest)) {
        link_close(guest->link, guest->peer);
    }
}

void departure_leave(Server *server, Guest *guest)
{
    link_close(guest->link, guest->peer);
    forget(server, guest, "goodbye");
}

void departure_dismiss(Server *server, Guest *guest, Reason reason, const char *text)
{
    hang_up(guest, reason, text);
    forget(server, guest, text);
}

void departure_drop(Server *server, Guest *guest, const char *why)
{
    if (!guest->wants_seat) {
        forget(server, guest, why);
        return;
    }
    log_info("%s dropped out of room %s, and its place is held: %s",
             address_text(guest->address).text, guest->room->code, why);
    server->guests[guest->peer] = NULL;
    guest->peer = NO_PEER;
    guest->room->roster_changed = true;
    server->stats.players--;
    server->stats.held_places++;
}

/* Until it is admitted nothing that a guest sends counts, so this ends a slow handshake too. */
static void drop_the_silent(Server *server)
{
    static const char why[] = "the server heard nothing for 5 seconds";
    for (PeerId peer = 0; peer < server->config.link->max_peers; peer++) {
        Guest *guest = server->guests[peer];
        if (guest != NULL && server->now_us - guest->heard_us >= SILENCE_TIMEOUT_US) {
            hang_up(guest, REASON_SILENT, why);
            departure_drop(server, guest, why);
        }
    }
}

/* Those whose places have been held since that time or before. */
static void give_up_places(Server *server, int64_t since_us, const char *why)
{
    /* A room closes with its last guest. */
    for (Room *room = server->lobby.rooms, *next_room; room != NULL; room = next_room) {
        next_room = room->next;
        for (Guest *guest = room->guests, *next; guest != NULL; guest = next) {
            next = guest->next_in_room;
            if (!guest_is_connected(guest) && guest->heard_us <= since_us) {
                forget(server, guest, why);
            }
        }
    }
}

void departure_check_silence(Server *server)
{
    drop_the_silent(server);
    give_up_places(server, server->now_us - HOLD_PLACE_US, "it did not come back in time");
}

void departure_clear(Server *server, Reason reason, const char *text)
{
    /* Nobody in a queue should be given a seat in the last moment. */
    for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
            guest->wants_seat = false;
        }
    }
    for (PeerId peer = 0; peer < server->config.link->max_peers; peer++) {
        if (server->guests[peer] != NULL) {
            departure_dismiss(server, server->guests[peer], reason, text);
        }
    }
    give_up_places(server, INT64_MAX, text);
}
