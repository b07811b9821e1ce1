/* A front has no rooms of its own, and any other server has an empty directory. So each of these
 * can ask both. */
#include "server/daemon/room_control.h"

#include "server/fleet/fleet_moderation.h"

FleetTotals control_totals(Daemon *daemon)
{
    daemon_lock(daemon);
    const NetServerStats *own = server_stats(daemon->server);
    FleetTotals totals =
        daemon->settings.front
            ? directory_totals(&daemon->front.directory)
            : (FleetTotals){own->connected_members, daemon->config.max_players, own->rooms};
    daemon_unlock(daemon);
    return totals;
}

void control_each_room(Daemon *daemon, RoomVisit *visit, void *context)
{
    daemon_lock(daemon);
    server_each_room(daemon->server, visit, context);
    fleet_each_room(&daemon->front.directory, visit, context);
    daemon_unlock(daemon);
}

void control_each_member(Daemon *daemon, MemberVisit *visit, void *context)
{
    daemon_lock(daemon);
    server_each_member(daemon->server, visit, context);
    fleet_each_member(&daemon->front.directory, visit, context);
    daemon_unlock(daemon);
}

bool control_has_room(Daemon *daemon, const char *code)
{
    daemon_lock(daemon);
    bool has = server_has_room(daemon->server, code) ||
               directory_find_room(&daemon->front.directory, code).room != NULL;
    daemon_unlock(daemon);
    return has;
}

uint32_t control_expel(Daemon *daemon, AccessPolicy access, NetError reason)
{
    daemon_lock(daemon);
    uint32_t count = server_expel(daemon->server, access, reason) +
                     fleet_expel(&daemon->front.directory, access, reason);
    daemon_unlock(daemon);
    return count;
}

bool control_close_room(Daemon *daemon, const char *code)
{
    daemon_lock(daemon);
    bool was_open =
        server_close_room(daemon->server, code) || fleet_close_room(&daemon->front.directory, code);
    daemon_unlock(daemon);
    return was_open;
}

void control_tell(Daemon *daemon, const NetFingerprint *key, const char *text)
{
    daemon_lock(daemon);
    server_tell(daemon->server, key, text);
    fleet_tell(&daemon->front.directory, key, text);
    daemon_unlock(daemon);
}

uint32_t control_say(Daemon *daemon, const char *room_code, const char *text)
{
    daemon_lock(daemon);
    uint32_t count = server_say(daemon->server, room_code, text) +
                     fleet_say(&daemon->front.directory, room_code, text);
    daemon_unlock(daemon);
    return count;
}
