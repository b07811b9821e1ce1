/* The player's folder: their keys, the servers' keys that they have seen, and desync reports. */
#pragma once

#include "base/files.h"
#include "proto/carom/network.h"

typedef struct Profile {
    Path folder; /* made when something is first written */
    int key_lock;
    uint32_t key_number;   /* of the key that is locked */
    uint32_t skipped_keys; /* so many of the lowest are in use, where files cannot be locked */
    uint32_t reports_written;
} Profile;

/* Opens the profile in `folder`, or in the default folder if that is NULL. */
bool profile_open(Profile *profile, const char *folder, Error *error);
void profile_close(Profile *profile);

/* The path of a file at the top of the profile, whose folder it makes. */
bool profile_prepare_file(const Profile *profile, const char *name, Path *path, Error *error);

/* Locks the lowest numbered key that no running client has, until the profile is closed. So two
 * windows are two players, and a restarted client is the same player. */
bool profile_claim_key(Profile *profile, NetKeyPair *key, Error *error);

/* Puts another key in place of the claimed one, `*key`. No key is ever lost: the old one stays in a
 * file of its own, and profile_former_key gives it until the next replacement. */
bool profile_replace_key(Profile *profile, NetKeyPair *key, const NetKeyPair *other, Error *error);
bool profile_former_key(const Profile *profile, NetKeyPair *key);

/* A text file in the profile whose first line gives its format. */
typedef struct ProfileList {
    const char *name;
    const char *header;
} ProfileList;

/* The lines after the header, which the caller frees; none if there is no file. NULL on failure. */
char *profile_read_list(const Profile *profile, const ProfileList *list, Path *path, Error *error);
bool profile_write_list(const Profile *profile, const ProfileList *list, const char *lines,
                        Error *error);

/* Looks up the key last trusted for `server`, which is "host:port". The fingerprint is empty if
 * that server has not been seen. */
bool profile_recall_server(const Profile *profile, const char *server, NetFingerprint *key,
                           Error *error);
bool profile_remember_server(const Profile *profile, const char *server, const NetFingerprint *key,
                             Error *error);

/* Writes a desync report. `name` must be safe as a file name. */
bool profile_write_report(Profile *profile, const char *name, const char *text, Path *path,
                          Error *error);
