/* Keys and passwords in files. */
#pragma once

#include "base/files.h"
#include "proto/carom/limits.h"

typedef struct Password {
    char text[MAX_PASSWORD_BYTES + 1];
} Password;

/* Reads the key, first making one if there is no file. A damaged file is never overwritten. */
bool key_load_or_create(const char *path, NetKeyPair *key, Error *error);

bool key_save(const char *path, const NetKeyPair *key, FileMode mode, Error *error);

/* The file's one line, without the spaces and line ends around it. An empty one is an error. */
bool password_load(const char *path, Password *password, Error *error);

/* Likewise for a password that was typed. */
bool password_parse(const char *text, Password *password, Error *error);
