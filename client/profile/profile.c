#include "client/profile/profile.h"

#include "base/memory.h"
#include "proto/carom/secrets.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

enum { MAX_KEYS = 256, MAX_REPORTS_PER_RUN = 16, MAX_LIST_BYTES = 1024 * 1024 };

/* After its header, a line "HOST:PORT FINGERPRINT" for each server. */
static const ProfileList known_servers = {"known-servers", "carom-servers 1"};

bool profile_open(Profile *profile, const char *folder, Error *error)
{
    *profile = (Profile){.key_lock = -1};
    if (folder != NULL) {
        return text_copy(profile->folder.text, sizeof profile->folder.text, folder) ||
               fail(error, "the profile's path is too long");
    }
    return path_in_data_home(&profile->folder, "carom", error) ||
           fail(error, "%s; give --profile", error->text);
}

void profile_close(Profile *profile)
{
    if (profile->key_lock >= 0) {
        close(profile->key_lock);
    }
    profile->key_lock = -1;
}

static bool prepare_path(const Profile *profile, const char *folder, const char *name, Path *path,
                         Error *error)
{
    Path parent;
    return path_join(&parent, profile->folder.text, folder, error) &&
           folder_create(parent.text, error) && path_join(path, parent.text, name, error);
}

bool profile_prepare_file(const Profile *profile, const char *name, Path *path, Error *error)
{
    return folder_create(profile->folder.text, error) &&
           path_join(path, profile->folder.text, name, error);
}

bool profile_claim_key(Profile *profile, NetKeyPair *key, Error *error)
{
    for (uint32_t number = profile->skipped_keys + 1; number <= MAX_KEYS; number++) {
        char name[32];
        Path path;
        text_format(name, sizeof name, "player-%u.key", number);
        if (!prepare_path(profile, "keys", name, &path, error) ||
            !key_load_or_create(path.text, key, error)) {
            return false;
        }
        profile->key_lock = open(path.text, O_RDWR | O_CLOEXEC);
        if (profile->key_lock >= 0 && flock(profile->key_lock, LOCK_EX | LOCK_NB) == 0) {
            profile->key_number = number;
            return true;
        }
        int cause = errno;
        profile_close(profile);
        if (cause != EWOULDBLOCK) {
            return fail(error, "cannot lock %s: %s", path.text, strerror(cause));
        }
    }
    return fail(error, "all %d keys of the profile %s are in use", MAX_KEYS, profile->folder.text);
}

static const char former_key[] = "former.key";

bool profile_replace_key(Profile *profile, NetKeyPair *key, const NetKeyPair *other, Error *error)
{
    char name[64];
    Path own;
    Path former;
    Path spare;
    text_format(name, sizeof name, "player-%u.key", profile->key_number);
    bool is_named = prepare_path(profile, "keys", name, &own, error) &&
                    prepare_path(profile, "keys", former_key, &former, error);
    text_format(name, sizeof name, "replaced-%s.key", net_key_fingerprint(&key->public_key).text);
    if (!is_named || !prepare_path(profile, "keys", name, &spare, error) ||
        !key_save(spare.text, key, FILE_REPLACE, error) ||
        !key_save(former.text, key, FILE_REPLACE, error) ||
        !key_save(own.text, other, FILE_REPLACE, error)) {
        return false;
    }
    /* The lock is on the file that has just been replaced. */
    profile_close(profile);
    profile->skipped_keys = profile->key_number - 1;
    return profile_claim_key(profile, key, error);
}

bool profile_former_key(const Profile *profile, NetKeyPair *key)
{
    Path path;
    return prepare_path(profile, "keys", former_key, &path, &(Error){0}) &&
           file_exists(path.text) && key_load_or_create(path.text, key, &(Error){0});
}

char *profile_read_list(const Profile *profile, const ProfileList *list, Path *path, Error *error)
{
    if (!path_join(path, profile->folder.text, list->name, error)) {
        return NULL;
    }
    if (!file_exists(path->text)) {
        return must_allocate(1, 1);
    }
    char *text = file_read_text(path->text, MAX_LIST_BYTES, error);
    if (text == NULL) {
        return NULL;
    }
    size_t length = strlen(list->header);
    if (strncmp(text, list->header, length) != 0 || strchr(" \t\r\n", text[length]) == NULL) {
        fail(error, "%s is damaged, or from a newer version of Carom", path->text);
        free(text);
        return NULL;
    }
    return memmove(text, text + length, strlen(text + length) + 1);
}

bool profile_write_list(const Profile *profile, const ProfileList *list, const char *lines,
                        Error *error)
{
    size_t size = strlen(list->header) + strlen(lines) + 2;
    char *text = must_allocate(size, 1);
    text_format(text, size, "%s\n%s", list->header, lines);
    Path path;
    bool is_written = profile_prepare_file(profile, list->name, &path, error) &&
                      file_write_text(path.text, text, FILE_REPLACE, error);
    free(text);
    return is_written;
}

/* If the line starts with this server's address, returns the rest of the line; otherwise NULL. */
static char *line_about(char *line, const char *server)
{
    line = text_trim(line, " \t");
    size_t length = strlen(server);
    bool matches = strncasecmp(line, server, length) == 0 && strchr(" \t", line[length]) != NULL;
    return matches ? text_trim(line + length, " \t") : NULL;
}

bool profile_recall_server(const Profile *profile, const char *server, NetFingerprint *key,
                           Error *error)
{
    *key = (NetFingerprint){0};
    Path path;
    char *text = profile_read_list(profile, &known_servers, &path, error);
    bool ok = text != NULL;
    char *rest = NULL;
    for (char *line = ok ? strtok_r(text, "\r\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        const char *found = line_about(line, server);
        if (found != NULL && !net_fingerprint_parse(found, key)) {
            ok = fail(error, "the line for %s in %s is damaged; mend or delete it", server,
                      path.text);
        }
    }
    free(text);
    return ok;
}

bool profile_remember_server(const Profile *profile, const char *server, const NetFingerprint *key,
                             Error *error)
{
    Path path;
    char *old = profile_read_list(profile, &known_servers, &path, error);
    if (old == NULL) {
        return false;
    }
    size_t size = strlen(old) + strlen(server) + sizeof *key + 8;
    char *text = must_allocate(size, 1);
    char *rest = NULL;
    for (char *line = strtok_r(old, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        if (line_about(line, server) == NULL) {
            text_append(text, size, "%s\n", line);
        }
    }
    text_append(text, size, "%s %s\n", server, key->text);
    bool written = profile_write_list(profile, &known_servers, text, error);
    free(text);
    free(old);
    return written;
}

bool profile_write_report(Profile *profile, const char *name, const char *text, Path *path,
                          Error *error)
{
    if (profile->reports_written++ >= MAX_REPORTS_PER_RUN) {
        return fail(error, "no more than %d reports are kept from one run", MAX_REPORTS_PER_RUN);
    }
    return prepare_path(profile, "desyncs", name, path, error) &&
           file_write_text(path->text, text, FILE_REPLACE, error);
}
