/* The flags that carom and carom-bot share: where to play, as whom, and for how long. */
#pragma once

#include "base/options.h"
#include "proto/carom/invite.h"
#include "proto/carom/messages.h"
#include "proto/carom/secrets.h"

typedef struct JoinOptions {
    /* The flags as they were typed. A text that was not given is NULL. */
    const char *address;
    const char *name, *mode, *table, *bot, *room;
    const char *password_file, *profile, *link, *record;
    bool spectate;
    bool trust_new_key;
    double seconds; /* 0 for no limit */

    /* Parsed from the flags above. */
    Invite invite;          /* if there is an address */
    const char *table_file; /* `table`, if that is a file */
    Join join;
    Password password;
    NetConditions conditions; /* if there is a `link` */
} JoinOptions;

/* Reads the command line: the shared flags, the program's `own`, and an address if there is one.
 * False if the program should end now with `*exit_status`, having said why. */
bool join_options_read(JoinOptions *options, const Command *own, int argc, char **argv,
                       int *exit_status);

/* These convert between Join.bot_level and "easy", "normal" or "hard". The error is worded to
 * follow the name of the flag or setting. */
const char *bot_level_name(int32_t level);
bool bot_level_parse(const char *text, int32_t *level, Error *error);
