/* Cookies: keyed hashes of a client's address, which prove that it receives there. A server needs
 * to remember nothing to check one. */
#pragma once

#include "base/time_units.h"

#include <carom/net.h>

/* A cookie is good in the period in which it was made, and in the next. */
#define COOKIE_PERIOD_US (10 * SECOND_US)

typedef struct CookieKey {
    uint8_t bytes[16];
} CookieKey;

CookieKey cookie_key_generate(void);

uint32_t cookie_make(const CookieKey *key, NetAddress client, int64_t now_us);
bool cookie_is_good(const CookieKey *key, NetAddress client, int64_t now_us, uint32_t cookie);
