/* carom's command line. */
#pragma once

#include "client/profile/join_options.h"

/* The paths may be NULL. */
typedef struct Arguments {
    JoinOptions options;
    bool autoplay;
    bool prints_json;
    bool skips_title;          /* the command line says what to play */
    const char *replay_path;   /* a replay to watch instead of playing */
    const char *server_replay; /* the name of one to fetch from the server, and watch */
    const char *screenshot_path;
    const char *input_log_path;
    Error bad_link; /* what is wrong with a carom:// link, to be shown in the window; or empty */

    /* No flag sets these; the page does. */
    char new_name[NAME_SIZE]; /* to be saved in the settings, unless it is empty */
    bool prefers_touch;
    uint32_t skipped_keys; /* as in Profile */
} Arguments;

/* Returns false if the program should exit now with `*status`. The reason has been printed. */
bool arguments_read(Arguments *arguments, int argc, char **argv, int *status);
