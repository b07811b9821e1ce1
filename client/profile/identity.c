#include "client/profile/identity.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

static const char prefix[] = "carom-id-";
static const char format[] = "1";

enum { CHECK_BYTES = 2, CODE_BYTES = NET_KEY_SIZE + CHECK_BYTES, GROUP_DIGITS = 4 };

/* Finds a slip in typing. */
static void write_check(const uint8_t secret[NET_KEY_SIZE], uint8_t check[CHECK_BYTES])
{
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, secret, NET_KEY_SIZE);
    memcpy(check, hash, CHECK_BYTES);
}

IdentityCode identity_code(const NetKeyPair *key)
{
    uint8_t bytes[CODE_BYTES];
    char hex[2 * CODE_BYTES + 1];
    memcpy(bytes, key->secret, NET_KEY_SIZE);
    write_check(key->secret, bytes + NET_KEY_SIZE);
    sodium_bin2hex(hex, sizeof hex, bytes, sizeof bytes);
    IdentityCode code;
    text_format(code.text, sizeof code.text, "%s%s", prefix, format);
    for (const char *group = hex; *group != '\0'; group += GROUP_DIGITS) {
        text_append(code.text, sizeof code.text, " %.*s", GROUP_DIGITS, group);
    }
    return code;
}

bool identity_parse(const char *text, NetKeyPair *key, Error *error)
{
    char lower[4 * IDENTITY_CODE_SIZE];
    text_copy(lower, sizeof lower, text);
    for (char *c = lower; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    const char *code = strstr(lower, prefix);
    if (code == NULL) {
        return fail(error, "an identity code starts with %s%s", prefix, format);
    }
    code += strlen(prefix);
    if (strncmp(code, format, strlen(format)) != 0) {
        return fail(error, "this code is from a newer version of Carom");
    }
    code += strlen(format);
    uint8_t bytes[CODE_BYTES] = {0};
    uint8_t check[CHECK_BYTES];
    size_t size = 0;
    char hex[2 * CODE_BYTES + 1] = "";
    for (; *code != '\0' && size + 1 < sizeof hex; code++) {
        hex[size] = *code;
        size += isalnum((unsigned char)*code) != 0;
    }
    if (size + 1 < sizeof hex) {
        return fail(error, "the code is cut short: it has %zu of its %d digits", size,
                    2 * CODE_BYTES);
    }
    bool is_hex = sodium_hex2bin(bytes, sizeof bytes, hex, size, NULL, NULL, NULL) == 0;
    write_check(bytes, check);
    if (!is_hex || memcmp(check, bytes + NET_KEY_SIZE, CHECK_BYTES) != 0) {
        return fail(error, "the code has a mistake in it; compare it with the other device's");
    }
    *key = net_key_from_secret(bytes);
    return true;
}
