/* Finds the player whom an operator means by a name, a key or the start of a key. */
#pragma once

#include "server/daemon/admin_request.h"

typedef struct FoundPlayer {
    NetFingerprint key;
    char name[NAME_SIZE]; /* empty for a whole key that the server has not seen */
    NetAddress address;   /* zeros if it is not known */
} FoundPlayer;

typedef enum SearchScope { SEARCH_PRESENT, SEARCH_RECORD_TOO } SearchScope;

/* Fails unless exactly one key fits. A player who is here and has that very name comes first. */
bool player_search(Admin *admin, const char *who, SearchScope scope, FoundPlayer *found,
                   Error *error);

/* Whether someone who is here has this name. */
bool player_search_is_name(Admin *admin, const char *text, FoundPlayer *found);

bool player_search_starts_key(const char *who, const char *key);
bool player_search_looks_like(const char *who, const char *name);
