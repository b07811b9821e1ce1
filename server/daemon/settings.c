#include "server/daemon/settings.h"

#include "base/options.h"
#include "game/world.h"
#include "server/core/server.h"

static const char about[] = "Usage: carom-server [OPTIONS]\n"
                            "       carom-server status ADDRESS [--json]\n"
                            "       carom-server check-table FILE [--json]\n"
                            "       carom-server replay info|verify FILE [--json]\n"
                            "\n"
                            "Hosts Carom matches, and prints the invite that players join with.\n";

static bool check_texts(Settings *s, Error *error)
{
    if (!host_resolve(s->bind, &s->bind_host, error)) {
        return fail(error, "--bind: %s", error->text);
    }
    if (s->public_address != NULL && !invite_parse(s->public_address, &s->public_invite, error)) {
        return fail(error, "--public-address: %s", error->text);
    }
    if (strcmp(s->public_invite.host, "0.0.0.0") == 0 || s->public_invite.room[0] != '\0') {
        return fail(error, "--public-address: give the HOST[:PORT] that players can reach");
    }
    return name_parse(s->name, s->clean_name, error) || fail(error, "--name: %s", error->text);
}

bool settings_read(Settings *settings, int argc, char **argv, int *exit_status)
{
    Settings *s = settings;
    *s = (Settings){0};
    const Option options[] = {
        {"bind", "ADDR", "the IPv4 address to listen on", "0.0.0.0", .text = &s->bind},
        {"port", "N", "the UDP port; 0 picks a free one", "22766", .integer = &s->port,
         .high = 65535},
        {"public-address", "HOST[:PORT]", "the address to put in the invite",
         .text = &s->public_address},
        {"name", "TEXT", "the name that players see", "Carom", .text = &s->name},
        {"data-dir", "DIR|none", "for the key, results and replays (~/.local/share/carom-server)",
         .text = &s->data_dir},
        {"tables", "DIR", "also offer the tables in this folder's .json files", .text = &s->tables},
        {"password-file", "FILE", "admit only those who know its one line",
         .text = &s->password_file},
        {"max-players", "N", "players and spectators at once", "1000", .integer = &s->max_players,
         .low = 1, .high = MAX_PLAYERS},
        {"max-rooms", "N", "rooms at once", "1000", .integer = &s->max_rooms, .low = 1,
         .high = MAX_PLAYERS},
        {"max-per-address", "N", "players from one IP address", "32",
         .integer = &s->max_per_address, .low = 1, .high = MAX_PLAYERS},
        {"score-limit", "N", "the score that wins, instead of the table's",
         .integer = &s->score_limit, .low = 1, .high = MAX_SCORE_LIMIT},
        {"replay-quota-mib", "N", "the oldest replays go when all take more; 0 records none",
         "1024", .integer = &s->replay_quota_mib, .high = 1e8},
        {"replay-days", "N", "and when they are older than this; 0 for no limit", "30",
         .integer = &s->replay_days, .high = 1e5},
        {"drain-seconds", "N", "when told to stop, let running matches go on this long", "0",
         .real = &s->drain_seconds, .high = 86400},
        {0},
    };
    const Command command = {"carom-server", about, {options}, .reads_environment = true};
    if (!options_read(&command, argc, argv, exit_status)) {
        return false;
    }
    Error error;
    if (!check_texts(s, &error)) {
        *exit_status = options_complain(&command, &error);
        return false;
    }
    return true;
}
