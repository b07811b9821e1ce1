#include "server/daemon/settings.h"

#include "base/duration.h"
#include "base/variables.h"
#include "game/world.h"
#include "proto/carom/user_text.h"
#include "server/daemon/kubernetes.h"

#include <strings.h>

enum { MAX_SETTINGS = 64 };

typedef struct OptionTable {
    Option rows[MAX_SETTINGS];
} OptionTable;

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

static bool read_switch(const char *value, bool *is_on, Error *error)
{
    return text_to_flag(value, is_on) || fail(error, "it is on or off, not \"%s\"", value);
}

static bool check_web(void *context, const char *value, Error *error)
{
    return read_switch(value, &((Settings *)context)->wants_web, error);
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
    return name_parse(value, ((Settings *)context)->live.name, error);
}

static bool check_password(void *context, const char *value, Error *error)
{
    return password_parse(value, &((Settings *)context)->live.password, error);
}

static bool check_motd(void *context, const char *value, Error *error)
{
    return chat_parse(value, ((Settings *)context)->live.motd, error);
}

static bool check_moderators(void *context, const char *value, Error *error)
{
    NetFingerprint *keys = ((Settings *)context)->live.moderators;
    char list[2 * sizeof(NetFingerprint[MAX_MODERATORS])];
    char *rest = NULL;
    size_t count = 0;
    bool fits = text_copy(list, sizeof list, value);
    memset(keys, 0, sizeof(NetFingerprint[MAX_MODERATORS]));
    for (const char *item = strtok_r(list, ", \t", &rest); item;
         item = strtok_r(NULL, ", \t", &rest)) {
        if (!fits || count == MAX_MODERATORS) {
            return fail(error, "give at most %d", MAX_MODERATORS);
        }
        if (!net_fingerprint_parse(item, &keys[count++])) {
            return fail(error, "\"%s\" is no key; `admin recent` shows each player's %d letters",
                        item, NET_FINGERPRINT_LENGTH);
        }
    }
    return true;
}

static bool check_chat(void *context, const char *value, Error *error)
{
    bool is_on = false;
    bool is_read = read_switch(value, &is_on, error);
    ((Settings *)context)->live.is_chat_off = !is_on;
    return is_read;
}

/* A bare number would be seconds, where whoever typed it may well have meant days. */
static bool read_time_kept(const char *value, int64_t *seconds, Error *error)
{
    return (duration_parse(value, seconds) &&
            (*seconds == 0 || !text_to_real(value, &(double){0}))) ||
           fail(error, "give a time such as 90m, 12h or 7d, or 0, and not \"%s\"", value);
}

static bool check_keep_chat(void *context, const char *value, Error *error)
{
    return read_time_kept(value, &((Settings *)context)->live.chat_kept_s, error);
}

static bool check_keep_visits(void *context, const char *value, Error *error)
{
    return read_time_kept(value, &((Settings *)context)->visits_kept_s, error);
}

static bool check_results_url(void *context, const char *value, Error *error)
{
    return url_parse(value, &((Settings *)context)->results_target, error);
}

static bool check_front_url(void *context, const char *value, Error *error)
{
    Url *url = &((Settings *)context)->front_target;
    return (url_parse(value, url, error) && !url->is_tls && strcmp(url->target, "/") == 0) ||
           fail(error, "give the front's fleet port, such as http://carom-fleet:22768");
}

static bool check_fleet(void *context, const char *value, Error *error)
{
    (void)context;
    return kubernetes_is_name(value) ||
           fail(error, "a Fleet's name has up to 63 small letters, digits, dots and dashes");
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
    s->live.has_allow_list = s->allow_list;
    s->live.max_rooms = (uint32_t)s->max_rooms;
    s->live.idle_seconds = (uint32_t)s->idle_seconds;
    s->live.score_limit = (uint32_t)s->score_limit;
    const char *names[MAX_SETTINGS] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(names) && options[i].name != NULL; i++) {
        names[i] = options[i].name;
    }
    s->warning_count += variables_find_unknown(names, s->warnings + s->warning_count,
                                               COUNT_OF(s->warnings) - s->warning_count);
}

/* NOLINTNEXTLINE(readability-function-size): it is one table, with a row for each setting. */
static OptionTable list_options(Settings *s)
{
    return (OptionTable){{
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
         .check = check_name, .is_live = true},
        {"motd", "TEXT", "the message of the day, which everyone who comes is shown",
         .text = &s->motd, .check = check_motd, .is_live = true},
        {"data-dir", "DIR|none", "for the key, results and replays (~/.local/share/carom-server)",
         .text = &s->data_dir},
        {"tables", "DIR", "also offer the tables in this folder's .json files", .text = &s->tables,
         .is_live = true},
        {"password", "TEXT", "admit only those who know it", .text = &s->password,
         .check = check_password, .is_live = true},
        {"password-file", "FILE", "the same from a file's one line, which other users cannot see",
         .text = &s->password_file, .is_live = true},
        {"allow-list", .help = "admit only those whom `admin allow` has named",
         .flag = &s->allow_list, .is_live = true},
        {"moderators", "KEY,...", "players who can kick, mute and ban from inside the game",
         .text = &s->moderators, .check = check_moderators, .is_live = true},
        {"chat", "on|off", "whether players can chat", "on", .text = &s->chat, .check = check_chat,
         .is_live = true},
        {"keep-chat", "TIME", "how long chat is kept; with 0 it is not logged either", "7d",
         .text = &s->keep_chat, .check = check_keep_chat, .is_live = true},
        {"keep-visits", "TIME", "how long players' keys, names and addresses are kept, or 0", "30d",
         .text = &s->keep_visits, .check = check_keep_visits, .is_live = true},
        {"results-url", "URL", "post each result there, as signed JSON", .text = &s->results_url,
         .check = check_results_url, .is_live = true},
        {"results-secret", "TEXT", "sign with this, and not with what `admin secret` prints",
         .text = &s->results_secret, .is_live = true},
        {"max-players", "N", "players and spectators at once", "1000", .integer = &s->max_players,
         .low = 1, .high = MAX_PLAYERS},
        {"max-rooms", "N", "rooms at once", "1000", .integer = &s->max_rooms, .low = 1,
         .high = MAX_PLAYERS, .is_live = true},
        {"max-per-address", "N", "players from one IP address", "32",
         .integer = &s->max_per_address, .low = 1, .high = MAX_PLAYERS},
        {"idle-seconds", "N", "of no move, after which a player loses their seat; 0 for never",
         "30", .integer = &s->idle_seconds, .high = 86400, .is_live = true},
        {"score-limit", "N", "the score that wins, instead of the table's",
         .integer = &s->score_limit, .low = 1, .high = MAX_SCORE_LIMIT, .is_live = true},
        {"replay-quota-mib", "N", "the oldest replays go when all take more; 0 records none",
         "1024", .integer = &s->replay_quota_mib, .high = 1e8},
        {"replay-days", "N", "and when they are older than this; 0 for no limit", "30",
         .integer = &s->replay_days, .high = 1e5},
        {"drain-seconds", "N", "when told to stop, let running matches go on this long", "0",
         .real = &s->drain_seconds, .high = 86400, .is_live = true},
        {"http", "ADDR:PORT", "serve health, metrics, results and replays there", .text = &s->http,
         .check = check_http},
        {"log-format", "text|json", "of the lines on stderr", "text", .text = &s->log_format,
         .check = check_log_format},
        {"agones", .help = "run as an Agones game server, with the rooms of its list",
         .flag = &s->agones},
        {"claim-seconds", "N", "with --agones, how long a room waits for its first player", "60",
         .real = &s->claim_seconds, .low = 1, .high = 86400},
        {"front-url", "URL", "with --agones, report to the front there, and admit whom it sends",
         .text = &s->front_url, .check = check_front_url},
        {"front", .help = "be the one address of an Agones fleet, and keep its records",
         .flag = &s->front},
        {"fleet", "NAME", "with --front, the name of the Fleet", "carom", .text = &s->fleet,
         .check = check_fleet},
        {"fleet-port", "N", "with --front, the TCP port that its game servers report to", "22768",
         .integer = &s->fleet_port, .high = 65535},
        {"service-account-dir", "DIR", "with --front, its token, ca.crt and namespace",
         "/var/run/secrets/kubernetes.io/serviceaccount", .text = &s->service_account_dir},
    }};
}

bool settings_read(Settings *settings, const Command *own, int argc, char **argv, int *exit_status)
{
    *settings = (Settings){0};
    OptionTable options = list_options(settings);
    const Command command = {
        own->name, own->about,   {options.rows, own->tables[0]}, &settings->config_texts,
        settings,  own->operand, .bad_lines = own->bad_lines};
    bool is_read = options_read(&command, argc, argv, exit_status);
    if (is_read) {
        finish_reading(settings, options.rows);
    }
    return is_read;
}

bool settings_read_again(Settings *settings, int argc, char **argv, Error *error)
{
    *settings = (Settings){0};
    OptionTable options = list_options(settings);
    const Command command = {
        .tables = {options.rows}, .config = &settings->config_texts, .context = settings};
    bool is_read = options_parse(&command, argc, argv, error);
    if (is_read) {
        finish_reading(settings, options.rows);
    }
    return is_read;
}

void settings_name_changes(Settings *running, Settings *wanted, bool are_live, char *out,
                           size_t size)
{
    OptionTable before = list_options(running);
    OptionTable after = list_options(wanted);
    out[0] = '\0';
    for (size_t i = 0; before.rows[i].name != NULL; i++) {
        if (before.rows[i].is_live == are_live &&
            !option_values_equal(&before.rows[i], &after.rows[i])) {
            text_append(out, size, "%s%s", out[0] != '\0' ? ", " : "", before.rows[i].name);
        }
    }
}

static bool check_together(const Settings *settings, Error *error)
{
    const char *needs_data = settings->allow_list            ? "allow-list"
                             : settings->results_url != NULL ? "results-url"
                             : settings->front               ? "front"
                             : settings->front_url != NULL   ? "front-url"
                                                             : NULL;
    if (needs_data != NULL && !settings_keep_data(settings)) {
        return fail(error, "--%s needs a data folder", needs_data);
    }
    if (settings->front && (settings->agones || settings->front_url != NULL)) {
        return fail(error, "--%s is for a fleet's game servers, and not for its --front",
                    settings->agones ? "agones" : "front-url");
    }
    if (settings->front_url != NULL && settings->results_url != NULL) {
        return fail(error, "a fleet's results are posted by its front; give --results-url to that");
    }
    return settings->front_url == NULL || settings->agones ||
           fail(error, "--front-url needs --agones");
}

bool settings_load_files(const Settings *settings, LiveConfig *live, Catalog *catalog, Error *error)
{
    *live = settings->live;
    return check_together(settings, error) &&
           (settings->tables == NULL || catalog_add_folder(catalog, settings->tables, error)) &&
           (settings->password_file == NULL ||
            password_load(settings->password_file, &live->password, error));
}

void settings_log_warnings(const Settings *settings)
{
    for (size_t i = 0; i < settings->warning_count; i++) {
        log_warning("%s", settings->warnings[i].text);
    }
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
