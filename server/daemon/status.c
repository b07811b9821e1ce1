/* carom-server status and health: ask a server how it is. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "game/input.h"
#include "server/daemon/commands.h"
#include "server/daemon/probe.h"
#include "server/daemon/settings.h"

#include <inttypes.h>
#include <jansson.h>

static void print_json(const Probe *probe)
{
    const NetServerInfo *info = &probe->info;
    char simulation[17];
    text_format(simulation, sizeof simulation, "%016" PRIx64, info->game_id);
    json_t *json = must_have(json_pack(
        "{ss ss si si si sf sb si ss sb}", "name", info->name, "version", info->version, "players",
        info->members, "max_players", info->max_members, "rooms", info->rooms, "rtt_ms",
        (double)probe->rtt_us / MS_US, "password", info->has_password, "protocol", info->protocol,
        "simulation_id", simulation, "draining", info->is_draining));
    json_dumpf(json, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(json);
}

static void print_text(const Probe *probe)
{
    const NetServerInfo *info = &probe->info;
    printf("name      %s\nversion   %s\nplayers   %u of %u\nrooms     %u\npassword  %s\nrtt       "
           "%.1f ms\ndraining  %s\n",
           info->name, info->version, info->members, info->max_members, info->rooms,
           info->has_password ? "yes" : "no", (double)probe->rtt_us / MS_US,
           info->is_draining ? "yes" : "no");
}

int command_status(int argc, char **argv)
{
    const char *address = NULL;
    bool as_json = false;
    const Option options[] = {{"json", .help = "print one JSON object", .flag = &as_json}, {0}};
    const Command command = {
        "carom-server status",
        "Usage: carom-server status ADDRESS [--json]\n\nAsks a server how it is. Exits 1 if it is "
        "silent.\n",
        {options},
        .operand = &address,
    };
    int status = EXIT_OK;
    if (!options_read(&command, argc, argv, &status)) {
        return status;
    }
    Invite invite;
    Error error = {"which server? Give HOST[:PORT] or an invite"};
    if (address == NULL || !invite_parse(address, &invite, &error)) {
        return options_complain(&command, &error);
    }
    Probe probe;
    if (!probe_server(&invite, &probe, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    (as_json ? print_json : print_text)(&probe);
    return EXIT_OK;
}

static bool check_health(const Settings *settings, Error *error)
{
    Invite invite = {.port = (uint16_t)settings->port};
    text_copy(invite.host, sizeof invite.host,
              net_address_host_text(address_from_here(settings->bind_address)).text);
    if (settings->port == 0) {
        return fail(error, "give the --port that the server has picked");
    }
    Probe before;
    Probe after;
    if (!probe_server(&invite, &before, error)) {
        return false;
    }
    clock_sleep_us(6 * (int64_t)TICK_US);
    return probe_server(&invite, &after, error) &&
           (after.info.ticks != before.info.ticks ||
            fail(error, "the server answers, but does not tick"));
}

int command_health(int argc, char **argv)
{
    static const Command command = {
        "carom-server health",
        "Usage: carom-server health [OPTIONS]\n\nExits 0 only if the server with these settings "
        "answers and its ticks advance.\n",
        /* Or else a slip in the file would have a supervisor end a server that runs well. */
        .bad_lines = BAD_LINES_WARN,
    };
    Settings settings;
    Error error;
    int status = EXIT_OK;
    if (!settings_read(&settings, &command, argc, argv, &status)) {
        return status;
    }
    if (!check_health(&settings, &error)) {
        log_error("unhealthy: %s", error.text);
        return EXIT_FAILED;
    }
    puts("healthy");
    return EXIT_OK;
}
