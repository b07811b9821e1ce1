/* carom's command line. */
#pragma once

#include "client/profile/join_options.h"

/* The paths may be NULL. */
typedef struct Arguments {
    JoinOptions options;
    bool autoplay;
    bool skips_title;        /* it says what to play */
    const char *replay_path; /* to watch instead of playing */
    const char *screenshot_path;
    const char *input_log_path;
} Arguments;

/* False if the program should end now with `*status`, having said why. */
bool arguments_read(Arguments *arguments, int argc, char **argv, int *status);
