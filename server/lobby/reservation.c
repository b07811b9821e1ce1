#include "server/lobby/reservation.h"

#include "base/memory.h"
#include "game/mode.h"
#include "server/lobby/rooms.h"

bool reservation_check(Reservation *reservation, const Server *server, Error *error)
{
    Setup *setup = &reservation->setup;
    const Table *table = server_find_table(server, setup->mode, setup->table, error);
    if (table == NULL) {
        return false;
    }
    const TableSpec *spec = &table->spec;
    text_copy(setup->mode, sizeof setup->mode, spec->mode->name);
    text_copy(setup->table, sizeof setup->table, spec->name);
    if (setup->score_limit != 0 && spec->mode->has_rules) {
        return fail(error, "%s has no score limit", spec->mode->name);
    }
    return reservation->players.count <= spec->seat_count ||
           fail(error, "%s has %u seats, and %u players are named", spec->name, spec->seat_count,
                reservation->players.count);
}

bool server_may_reserve(const Server *server, const char *code, Error *error)
{
    return server->reservation_count < MAX_RESERVATIONS ||
           server_find_reservation(server, code) != NULL ||
           fail(error, "the limit is %d reserved rooms; close some", MAX_RESERVATIONS);
}

void server_reserve(Server *server, const Reservation *reservation)
{
    server_unreserve(server, reservation->code);
    server->reservations =
        must_grow(server->reservations, server->reservation_count, sizeof *reservation);
    server->reservations[server->reservation_count++] = *reservation;
}

bool server_unreserve(Server *server, const char *code)
{
    Reservation *found = server_find_reservation(server, code);
    if (found != NULL) {
        const Reservation *last = &server->reservations[--server->reservation_count];
        memmove(found, found + 1, (size_t)(last - found) * sizeof *found);
    }
    return found != NULL;
}

void server_replace_reservations(Server *server, Reservation *reservations, uint32_t count)
{
    free(server->reservations);
    server->reservations = reservations;
    server->reservation_count = count;
}

const Reservation *server_reservations(const Server *server, uint32_t *count)
{
    *count = server->reservation_count;
    return server->reservations;
}
