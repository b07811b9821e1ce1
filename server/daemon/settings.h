/* The server's settings, from flags and CAROM_* variables. Adding one is a member and a row. */
#pragma once

#include "proto/invite.h"

typedef struct Settings {
    const char *bind;
    int64_t port;
    const char *public_address; /* or NULL */
    const char *name;
    const char *data_dir;      /* NULL for the default */
    const char *tables;        /* or NULL */
    const char *password_file; /* or NULL */
    int64_t max_players;
    int64_t max_rooms;
    int64_t max_per_address;
    int64_t score_limit;
    int64_t replay_quota_mib;
    int64_t replay_days;
    double drain_seconds;

    /* The texts above, checked. */
    uint32_t bind_host;
    Invite public_invite;
    char clean_name[NAME_SIZE];
} Settings;

/* False if the program should end now with `*exit_status`, having said why. */
bool settings_read(Settings *settings, int argc, char **argv, int *exit_status);
