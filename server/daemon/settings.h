/* The server's settings, from a config file, CAROM_* variables and flags. A new setting needs a
 * member here and a row in list_options. */
#pragma once

#include "base/files.h"
#include "base/log.h"
#include "base/options.h"
#include "proto/carom/invite.h"
#include "server/daemon/url.h"
#include "server/lobby/config.h"

/* A text that is not set is NULL. The texts may point into the struct, so it must not move. */
typedef struct Settings {
    const char *bind;
    int64_t port;
    const char *public_address;
    const char *web, *web_url, *web_dir, *bind_ipv6, *trusted_proxy;
    bool map_port;
    int64_t map_lease_seconds;
    const char *name, *motd;
    const char *data_dir;
    const char *tables;
    const char *password, *password_file;
    bool allow_list;
    const char *moderators;
    const char *chat, *keep_chat, *keep_visits;
    const char *results_url, *results_secret;
    int64_t max_players;
    int64_t max_rooms;
    int64_t max_per_address;
    int64_t idle_seconds;
    int64_t score_limit;
    int64_t replay_quota_mib;
    int64_t replay_days;
    double drain_seconds;
    const char *http;
    const char *log_format;
    bool agones;
    double claim_seconds;
    const char *front_url;
    bool front;
    const char *fleet, *service_account_dir;
    int64_t fleet_port;

    /* Parsed from the texts above. */
    NetAddress bind_address; /* with no port */
    Invite public_invite;    /* with no host unless one is set */
    bool wants_web;
    char page_url[PAGE_URL_SIZE];
    NetWebDef gateway; /* only its IPv6 address and its proxies */
    LiveConfig live;   /* without the password of a file */
    int64_t visits_kept_s;
    Url results_target, front_target;
    NetAddress http_address;
    LogFormat log_as;
    ConfigTexts config_texts;

    Error warnings[8]; /* for a server to log */
    size_t warning_count;
} Settings;

/* Reads the settings, for any subcommand that needs them. `own` gives the subcommand's name and
 * help, and perhaps its own options and an operand. False if the program should end now with
 * `*exit_status`; the reason has then been printed. */
bool settings_read(Settings *settings, const Command *own, int argc, char **argv, int *exit_status);

/* Reads a server's settings once more, and prints nothing. */
bool settings_read_again(Settings *settings, int argc, char **argv, Error *error);

/* Writes the names of the settings that differ, with commas between: either those that a reload
 * applies, or the others. */
void settings_name_changes(Settings *running, Settings *wanted, bool are_live, char *out,
                           size_t size);

/* Reads the files that the settings name: the password, and the tables, which it adds to the
 * catalog. */
bool settings_load_files(const Settings *settings, LiveConfig *live, Catalog *catalog,
                         Error *error);

void settings_log_warnings(const Settings *settings);

/* False with `--data-dir none`. */
bool settings_keep_data(const Settings *settings);

bool settings_data_folder(const Settings *settings, Path *folder, Error *error);
