#include "proto/secure/cookie.h"

#include "base/bytes.h"

#include <sodium.h>

_Static_assert(sizeof(CookieKey) == crypto_shorthash_KEYBYTES, "the cookie is a SipHash");

CookieKey cookie_key_generate(void)
{
    CookieKey key;
    crypto_shorthash_keygen(key.bytes);
    return key;
}

uint32_t cookie_make(const CookieKey *key, NetAddress client, int64_t now_us)
{
    uint8_t buffer[32];
    ByteWriter facts = BYTE_WRITER(buffer);
    write_uint(&facts, client.family, 1);
    write_bytes(&facts, client.host, sizeof client.host);
    write_uint(&facts, client.port, 2);
    write_uint(&facts, (uint64_t)(now_us / COOKIE_PERIOD_US), 8);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, facts.data, facts.size, key->bytes);
    return (uint32_t)read_uint(&(ByteReader){.rest = {hash, sizeof hash}}, 4);
}

bool cookie_is_good(const CookieKey *key, NetAddress client, int64_t now_us, uint32_t cookie)
{
    return cookie == cookie_make(key, client, now_us) ||
           cookie == cookie_make(key, client, now_us - COOKIE_PERIOD_US);
}
