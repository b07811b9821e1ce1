/* Cookies: keyed hashes of a client's address, which prove that it receives there. A server needs
 * to remember nothing to check one. */
#pragma once

#include <carom/net.h>

typedef struct CookieKey {
    uint8_t bytes[16];
} CookieKey;

CookieKey cookie_key_generate(void);

/* A cookie is good for 10 to 20 s. */
uint32_t cookie_make(const CookieKey *key, NetAddress client, int64_t now_us);
bool cookie_is_good(const CookieKey *key, NetAddress client, int64_t now_us, uint32_t cookie);
