#include "server/fleet/front.h"

#include "server/fleet/fleet_quick_match.h"
#include "server/fleet/upgrade.h"

#include <stdlib.h>

void front_clear(Front *front)
{
    directory_clear(&front->directory);
    free(front->bookings.items);
    front->bookings = (Bookings){0};
}

static void publish_totals(const Front *front)
{
    FleetTotals totals = directory_totals(&front->directory);
    server_set_totals(front->server, totals.players, (uint32_t)max_int(totals.max_players, 1),
                      totals.rooms);
}

void front_take_report(Front *front, GameServer *server, const ServerState *state, Census *census,
                       int64_t now_us)
{
    directory_take_report(&front->directory, server, state, census, now_us);
    if (state->has_census) {
        bookings_take_census(&front->bookings, server);
        publish_totals(front);
    }
}

void front_sweep(Front *front, int64_t now_us)
{
    directory_sweep(&front->directory, now_us);
    upgrade_drain_next(&front->directory, now_us);
    bookings_sweep(&front->bookings, &front->directory, now_us);
    if (now_us >= front->next_gather_us) {
        front->next_gather_us = now_us + REPORT_INTERVAL_US;
        fleet_quick_match_gather(&front->directory, &front->bookings, now_us);
    }
    publish_totals(front);
}
