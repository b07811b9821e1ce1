/* The real server, on loopback inside the game, so that offline play is the same code as online. */
#pragma once

#include "client/setup/profile.h"
#include "client/setup/wishes.h"
#include "server/store/archive.h"

typedef struct Embedded {
    Link *link;
    Server *server;   /* NULL when playing elsewhere */
    Archive *archive; /* NULL if the profile's cannot be used */
} Embedded;

/* Starts it, with the wishes' table file if they have one, and points the wishes at it. Only they
 * know its password. */
bool embedded_start(Embedded *embedded, Catalog *catalog, const Profile *profile, Wishes *wishes,
                    int64_t now_us, Error *error);
void embedded_update(Embedded *embedded, int64_t now_us);
void embedded_stop(Embedded *embedded);
