/* carom's command line. */
#pragma once

#include "client/profile/join_options.h"

/* The paths may be NULL. */
typedef struct Arguments {
    JoinOptions options;
    bool autoplay;
    bool skips_title;        /* the command line says what to play */
    const char *replay_path; /* a replay to watch instead of playing */
    const char *screenshot_path;
    const char *input_log_path;
} Arguments;

/* Returns false if the program should exit now with `*status`. The reason has been printed. */
bool arguments_read(Arguments *arguments, int argc, char **argv, int *status);
