#include "base/files.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_on(Error *error, const char *action, const char *path)
{
    if (errno == EACCES || errno == EPERM || errno == EROFS) {
        return fail(error, "cannot %s %s as user %u: %s", action, path, (unsigned)geteuid(),
                    strerror(errno));
    }
    return fail(error, "cannot %s %s: %s", action, path, strerror(errno));
}

bool path_join(Path *path, const char *folder, const char *name, Error *error)
{
    return text_format(path->text, sizeof path->text, "%s/%s", folder, name) ||
           fail(error, "the path of %s is too long", name);
}

bool path_in_data_home(Path *path, const char *name, Error *error)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    if (data_home != NULL && data_home[0] == '/') {
        return path_join(path, data_home, name, error);
    }
    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0') {
        return fail(error, "neither HOME nor XDG_DATA_HOME is set");
    }
    Path share;
    return path_join(&share, home, ".local/share", error) &&
           path_join(path, share.text, name, error);
}

/* Whether it is a file, or a folder with something in it. */
static bool holds_data(const char *path)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return file_exists(path);
    }
    int entries = 0;
    while (entries <= 2 && readdir(folder) != NULL) {
        entries++;
    }
    closedir(folder);
    return entries > 2; /* beside . and .. */
}

bool path_expand_home(Path *path, const char *text)
{
    const char *home = getenv("HOME");
    return text[0] == '~' && (text[1] == '/' || text[1] == '\0') && home != NULL &&
           home[0] != '\0' && !holds_data(text) &&
           text_format(path->text, sizeof path->text, "%s%s", home, text + 1);
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_create(const char *path, Error *error)
{
    Path partial;
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof partial.text) {
        return fail(error, "the name of a folder is empty or too long");
    }
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0') {
            continue;
        }
        memcpy(partial.text, path, end);
        partial.text[end] = '\0';
        if (is_folder(partial.text) || mkdir(partial.text, 0700) == 0) {
            continue;
        }
        if (errno != EEXIST) {
            return fail_on(error, "create the folder", partial.text);
        }
        if (!is_folder(partial.text)) {
            return fail(error, "%s is a file, where a folder is needed", partial.text);
        }
    }
    return true;
}

/* Reads the file to its end, or to one byte past `max_size`. A pipe has no size to ask for. */
static uint8_t *read_stream(FILE *file, size_t max_size, size_t *size)
{
    uint8_t *bytes = NULL;
    *size = 0;
    for (size_t capacity = 4096; *size <= max_size && !feof(file) && !ferror(file); capacity *= 2) {
        capacity = capacity <= max_size ? capacity : max_size + 1;
        bytes = must_have(realloc(bytes, capacity));
        *size += fread(bytes + *size, 1, capacity - *size, file);
    }
    return bytes;
}

uint8_t *file_read(const char *path, size_t max_size, size_t *size, Error *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        fail_on(error, "read", path);
        return NULL;
    }
    uint8_t *bytes = read_stream(file, max_size, size);
    bool is_read =
        ferror(file) ? fail_on(error, "read", path)
                     : *size <= max_size ||
                           fail(error, "%s is larger than the limit of %zu bytes", path, max_size);
    fclose(file);
    if (!is_read) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

char *file_read_text(const char *path, size_t max_size, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read(path, max_size, &size, error);
    char *text = bytes != NULL ? encoding_to_utf8(bytes, size) : NULL;
    if (bytes != NULL && text == NULL) {
        fail(error, "%s is not a text file", path);
    }
    free(bytes);
    return text;
}

bool descriptor_write(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const uint8_t *)data + done, size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool put_in_place(const char *temporary, const char *path, FileMode mode)
{
    /* link() refuses to replace a file. On a file system without hard links rename() is used, and
     * of two processes that create the file at once, the later replaces what the earlier wrote. */
    if (mode == FILE_KEEP_EXISTING && (link(temporary, path) == 0 || errno == EEXIST)) {
        return true;
    }
    return rename(temporary, path) == 0;
}

bool file_write(const char *path, const void *data, size_t size, FileMode mode, Error *error)
{
    Path temporary;
    text_format(temporary.text, sizeof temporary.text, "%s.XXXXXX", path);
    int descriptor = mkstemp(temporary.text);
    if (descriptor < 0) {
        return fail_on(error, "write", path);
    }
    bool done = (descriptor_write(descriptor, data, size) && fsync(descriptor) == 0 &&
                 put_in_place(temporary.text, path, mode)) ||
                fail_on(error, "write", path);
    close(descriptor);
    unlink(temporary.text);
    return done;
}

bool file_write_text(const char *path, const char *text, FileMode mode, Error *error)
{
    return file_write(path, text, strlen(text), mode, error);
}
