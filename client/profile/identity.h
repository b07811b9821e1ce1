/* A player's key as a code that they can copy or type, to be the same player on another device. */
#pragma once

#include "base/text.h"

#include <carom/net.h>

enum { IDENTITY_CODE_SIZE = 128 };

/* "carom-id-1", then the secret and a check in hex, in groups of four. */
typedef struct IdentityCode {
    char text[IDENTITY_CODE_SIZE];
} IdentityCode;

IdentityCode identity_code(const NetKeyPair *key);

/* It finds the code among other words, and takes any letter case and any spacing. */
bool identity_parse(const char *text, NetKeyPair *key, Error *error);
