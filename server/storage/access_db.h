/* The stored bans, mutes and allow-list. These calls wait for the disk, and are not for the tick
 * thread. */
#pragma once

#include "proto/carom/limits.h"
#include "server/storage/sql.h"

enum { ACCESS_TARGET_SIZE = 64 };

typedef enum AccessKind { ACCESS_BAN, ACCESS_MUTE, ACCESS_ALLOW, ACCESS_KINDS } AccessKind;

typedef struct AccessRule {
    char target[ACCESS_TARGET_SIZE]; /* a key's fingerprint, or ADDRESS/BITS */
    char name[NAME_SIZE];            /* of the player, or empty */
    char reason[CHAT_SIZE];          /* may be empty */
    int64_t made_at;
    int64_t expires_at;    /* 0 for never */
    NetFingerprint author; /* the moderator who made it; empty for the operator */
} AccessRule;

/* Stores a rule, in place of any of its kind with the same target. */
bool access_db_put(Sql *sql, AccessKind kind, const AccessRule *rule, Error *error);
bool access_db_remove(Sql *sql, AccessKind kind, const char *target, Error *error);

/* Visits every rule of a kind, even expired ones, since the system's date may be wrong just now. */
bool access_db_each(Sql *sql, AccessKind kind, void (*visit)(void *context, const AccessRule *rule),
                    void *context, Error *error);
