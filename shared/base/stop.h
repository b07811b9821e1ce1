/* SIGINT and SIGTERM as a flag that a main loop polls, so that the program can end cleanly. */
#pragma once

#include <stdbool.h>

/* Catches SIGINT and SIGTERM. Also ignores SIGPIPE and SIGXFSZ: a reader of the log that goes away,
 * or a limit on the size of files, must not end a match. */
void stop_catch_signals(void);

bool stop_requested(void);
bool stop_requested_again(void);
