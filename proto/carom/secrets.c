#include "proto/carom/secrets.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* A key file is this, the secret in hex, and a line end. */
static const char key_prefix[] = "carom-key 1 ";
static const char blanks[] = " \t\r\n";

enum { MAX_SECRET_FILE_BYTES = 4096 };

bool key_save(const char *path, const NetKeyPair *key, FileMode mode, Error *error)
{
    char hex[2 * NET_KEY_SIZE + 1];
    char line[sizeof key_prefix + sizeof hex];
    sodium_bin2hex(hex, sizeof hex, key->secret, sizeof key->secret);
    text_format(line, sizeof line, "%s%s\n", key_prefix, hex);
    return file_write_text(path, line, mode, error);
}

static bool create_key(const char *path, Error *error)
{
    NetKeyPair key = net_key_generate();
    return key_save(path, &key, FILE_KEEP_EXISTING, error);
}

static bool parse_key(const char *line, NetKeyPair *key)
{
    if (strncmp(line, key_prefix, strlen(key_prefix)) != 0) {
        return false;
    }
    const char *hex = line + strlen(key_prefix);
    uint8_t secret[NET_KEY_SIZE];
    size_t size = 0;
    if (sodium_hex2bin(secret, sizeof secret, hex, strlen(hex), NULL, &size, NULL) != 0 ||
        size != NET_KEY_SIZE) {
        return false;
    }
    *key = net_key_from_secret(secret);
    return true;
}

bool key_load_or_create(const char *path, NetKeyPair *key, Error *error)
{
    if (!file_exists(path) && !create_key(path, error)) {
        return false;
    }
    char *text = file_read_text(path, MAX_SECRET_FILE_BYTES, error);
    if (text == NULL) {
        return false;
    }
    bool is_key = parse_key(text_trim(text, blanks), key);
    free(text);
    return is_key || fail(error,
                          "%s is damaged, or from a newer version of Carom: restore it from a "
                          "backup, or delete it to get a new key",
                          path);
}

bool password_load(const char *path, Password *password, Error *error)
{
    char *text = file_read_text(path, MAX_SECRET_FILE_BYTES, error);
    if (text == NULL) {
        return false;
    }
    const char *line = text_trim(text, blanks);
    bool loaded = false;
    if (line[0] == '\0') {
        fail(error, "the password file %s is empty", path);
    } else if (strpbrk(line, "\r\n") != NULL) {
        fail(error, "the password file %s has more than one line", path);
    } else {
        loaded = text_copy(password->text, sizeof password->text, line) ||
                 fail(error, "the password in %s is over %d bytes", path, MAX_PASSWORD_BYTES);
    }
    free(text);
    return loaded;
}

bool password_parse(const char *text, Password *password, Error *error)
{
    char copy[MAX_SECRET_FILE_BYTES];
    text_copy(copy, sizeof copy, text);
    const char *line = text_trim(copy, blanks);
    return (line[0] != '\0' && strpbrk(line, "\r\n") == NULL &&
            text_copy(password->text, sizeof password->text, line)) ||
           fail(error, "a password is one line of 1 to %d bytes", MAX_PASSWORD_BYTES);
}
