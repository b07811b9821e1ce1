/* The servers that a player has been on, in their profile. */
#pragma once

#include "client/profile/profile.h"
#include "proto/carom/invite.h"

enum { MAX_RECENT_SERVERS = 20 };

typedef struct RecentServer {
    Invite invite; /* with no room or key */
    char name[NAME_SIZE];
} RecentServer;

typedef struct Recent {
    RecentServer servers[MAX_RECENT_SERVERS]; /* the latest first */
    uint32_t count;
} Recent;

/* Reads the list, and skips any line that is malformed. */
bool recent_load(const Profile *profile, Recent *recent, Error *error);

bool recent_add(const Profile *profile, const Invite *invite, const char *name, Error *error);
