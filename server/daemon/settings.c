#include "server/daemon/settings.h"

#include "base/variables.h"
#include "game/world.h"
#include "server/lobby/server.h"

#include <strings.h>

static bool check_bind(void *context, const char *value, Error *error)
{
    return address_resolve(value, 0, &((Settings *)context)->bind_address, error);
}

static bool check_public_address(void *context, const char *value, Error *error)
{
    Invite *invite = &((Settings *)context)->public_invite;
    return invite_parse(value, invite, error) &&
           ((strcmp(invite->host, "0.0.0.0") != 0 && invite->room[0] == '\0') ||
            fail(error, "give the HOST[:PORT] that players can reach"));
}

static bool check_web(void *context, const char *value, Error *error)
{
    return text_to_flag(value, &((Settings *)context)->wants_web) ||
           fail(error, "it is on or off, not \"%s\"", value);
}

static bool check_web_url(void *context, const char *value, Error *error)
{
    return page_url_parse(value, ((Settings *)context)->page_url, error);
}

static bool check_bind_ipv6(void *context, const char *value, Error *error)
{
    NetAddress *address = &((Settings *)context)->gateway.bind_ipv6;
    return (net_address_parse(value, 0, address) && address->family == NET_FAMILY_IPV6 &&
            address->port == 0) ||
           fail(error, "give an IPv6 address with no port, such as ::1, and not \"%s\"", value);
}

static bool check_trusted_proxy(void *context, const char *value, Error *error)
{
    NetWebDef *gateway = &((Settings *)context)->gateway;
    char list[1024];
    char *rest = NULL;
    size_t count = 0;
    bool fits = text_copy(list, sizeof list, value);
    memset(gateway->trusted_proxies, 0, sizeof gateway->trusted_proxies);
    for (const char *item = strtok_r(list, ", ", &rest); item; item = strtok_r(NULL, ", ", &rest)) {
        if (!fits || count == NET_WEB_MAX_TRUSTED_PROXIES) {
            return fail(error, "give at most %d, or wider ranges", NET_WEB_MAX_TRUSTED_PROXIES);
        }
        if (!address_parse_range(item, &gateway->trusted_proxies[count++])) {
            return fail(error, "give ADDR or ADDR/BITS, such as 127.0.0.1, and not \"%s\"", item);
        }
    }
    return true;
}

static bool check_name(void *context, const char *value, Error *error)
{
    return name_parse(value, ((Settings *)context)->clean_name, error);
}

static bool check_password(void *context, const char *value, Error *error)
{
    return password_parse(value, &((Settings *)context)->clean_password, error);
}

static bool check_http(void *context, const char *value, Error *error)
{
    NetAddress *address = &((Settings *)context)->http_address;
    const char *colon = strrchr(value, ':');
    char host[HOST_NAME_SIZE];
    int64_t port = 0;
    if (colon == NULL || colon == value || !text_to_integer(colon + 1, &port) || port < 0 ||
        port > UINT16_MAX) {
        return fail(error, "give ADDR:PORT, such as 127.0.0.1:22767, and not \"%s\"", value);
    }
    text_format(host, sizeof host, "%.*s", (int)(colon - value), value);
    return address_resolve(host, (uint16_t)port, address, error);
}

static bool check_log_format(void *context, const char *value, Error *error)
{
    bool is_json = strcasecmp(value, "json") == 0;
    ((Settings *)context)->log_as = is_json ? LOG_AS_JSON : LOG_AS_TEXT;
    return is_json || strcasecmp(value, "text") == 0 ||
           fail(error, "it is text or json, not \"%s\"", value);
}

/* Works out what follows from several settings together, or from the lack of one. */
static void finish_reading(Settings *s, const Option *options)
{
    /* A proxy is most often on the server's own machine, but its port is not the game's. */
    if (s->public_address == NULL && s->web_url != NULL) {
        invite_parse(s->page_url, &s->public_invite, &(Error){0});
        s->public_invite.has_port = false;
    }
    if (s->password != NULL && s->password_file != NULL) {
        fail(&s->warnings[s->warning_count++], "password is ignored, since password-file is set");
    }
    const char *names[64] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names) && options[i].name != NULL; i++) {
        names[i] = options[i].name;
    }
    s->warning_count += variables_find_unknown(names, s->warnings + s->warning_count,
                                               COUNT_OF(s->warnings) - s->warning_count);
}

/* NOLINTNEXTLINE(readability-function-size): it is one table, with a row for each setting. */
bool settings_read(Settings *settings, const Command *own, int argc, char **argv, int *exit_status)
{
    Settings *s = settings;
    *s = (Settings){0};
    const Option options[] = {
        {"bind", "ADDR", "the IPv4 address to listen on", "0.0.0.0", .text = &s->bind,
         .check = check_bind},
        {"port", "N", "the UDP port, and the page's TCP port; 0 picks a free one", "22766",
         .integer = &s->port, .high = 65535},
        {"public-address", "HOST[:PORT]", "the address to put in the invite",
         .text = &s->public_address, .check = check_public_address},
        {"map-port", .help = "ask the router to forward the port, by NAT-PMP or UPnP",
         .flag = &s->map_port},
        {"map-lease-seconds", "N", "how long the router keeps the port if the server crashes",
         "600", .integer = &s->map_lease_seconds, .low = 3, .high = 86400},
        {"web", "on|off", "serve the page, and let browsers play (on if it is installed)",
         .text = &s->web, .check = check_web},
        {"web-url", "URL", "the page's public address, if it is behind a proxy",
         .text = &s->web_url, .check = check_web_url},
        {"web-dir", "DIR", "the page's files, instead of the installed ones", .text = &s->web_dir},
        {"bind-ipv6", "ADDR", "where browsers join by IPv6 (:: if --bind is 0.0.0.0)",
         .text = &s->bind_ipv6, .check = check_bind_ipv6},
        {"trusted-proxy", "ADDR[/BITS],...", "believe these proxies' X-Forwarded-For",
         .text = &s->trusted_proxy, .check = check_trusted_proxy},
        {"name", "TEXT", "the name that players see", "Carom", .text = &s->name,
         .check = check_name},
        {"data-dir", "DIR|none", "for the key, results and replays (~/.local/share/carom-server)",
         .text = &s->data_dir},
        {"tables", "DIR", "also offer the tables in this folder's .json files", .text = &s->tables},
        {"password", "TEXT", "admit only those who know it", .text = &s->password,
         .check = check_password},
        {"password-file", "FILE", "the same from a file's one line, which other users cannot see",
         .text = &s->password_file},
        {"max-players", "N", "players and spectators at once", "1000", .integer = &s->max_players,
         .low = 1, .high = MAX_PLAYERS},
        {"max-rooms", "N", "rooms at once", "1000", .integer = &s->max_rooms, .low = 1,
         .high = MAX_PLAYERS},
        {"max-per-address", "N", "players from one IP address", "32",
         .integer = &s->max_per_address, .low = 1, .high = MAX_PLAYERS},
        {"idle-seconds", "N", "of no move, after which a player loses their seat; 0 for never",
         "30", .integer = &s->idle_seconds, .high = 86400},
        {"score-limit", "N", "the score that wins, instead of the table's",
         .integer = &s->score_limit, .low = 1, .high = MAX_SCORE_LIMIT},
        {"replay-quota-mib", "N", "the oldest replays go when all take more; 0 records none",
         "1024", .integer = &s->replay_quota_mib, .high = 1e8},
        {"replay-days", "N", "and when they are older than this; 0 for no limit", "30",
         .integer = &s->replay_days, .high = 1e5},
        {"drain-seconds", "N", "when told to stop, let running matches go on this long", "0",
         .real = &s->drain_seconds, .high = 86400},
        {"http", "ADDR:PORT", "serve health, metrics, results and replays there", .text = &s->http,
         .check = check_http},
        {"log-format", "text|json", "of the lines on stderr", "text", .text = &s->log_format,
         .check = check_log_format},
        {"agones", .help = "run as an Agones game server, with the rooms of its list",
         .flag = &s->agones},
        {"claim-seconds", "N", "with --agones, how long a room waits for its first player", "60",
         .real = &s->claim_seconds, .low = 1, .high = 86400},
        {0},
    };
    const Command command = {own->name,        own->about, {options, own->tables[0]},
                             &s->config_texts, s,          own->operand};
    bool is_read = options_read(&command, argc, argv, exit_status);
    if (is_read) {
        finish_reading(s, options);
    }
    return is_read;
}

bool settings_keep_data(const Settings *settings)
{
    return settings->data_dir == NULL || strcasecmp(settings->data_dir, "none") != 0;
}

bool settings_data_folder(const Settings *settings, Path *folder, Error *error)
{
    if (settings->data_dir == NULL) {
        return path_in_data_home(folder, "carom-server", error) ||
               fail(error, "%s; give --data-dir", error->text);
    }
    return text_copy(folder->text, sizeof folder->text, settings->data_dir) ||
           fail(error, "the path of the data folder is too long");
}
