/* A server that this player hosts for others, as the game and its screens see it. Only the desktop
 * can start one. */
#pragma once

#include "proto/carom/reach.h"

#include <stdatomic.h>

typedef struct Host Host;

struct Host {
    Reach (*reach)(Host *host);
    /* Starts to disconnect everyone, without blocking. Returns true once that is done. */
    bool (*shut_down)(Host *host);
    void (*free)(Host *host);

    Error page_problem;    /* why browsers cannot join, or empty */
    atomic_bool is_listed; /* those on this machine's network see the room without its code */
};
