#include "base/files.h"

#include "base/encoding.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_on(Error *error, const char *action, const char *path)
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

char *file_read_text(const char *path, size_t max_size, Error *error)
{
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = file != NULL ? malloc(max_size + 1) : NULL;
    size_t size = bytes != NULL ? fread(bytes, 1, max_size + 1, file) : 0;
    char *text = NULL;
    if (bytes == NULL || ferror(file)) {
        fail_on(error, "read", path);
    } else if (size > max_size) {
        fail(error, "%s is larger than the limit of %zu bytes", path, max_size);
    } else if ((text = encoding_to_utf8(bytes, size)) == NULL) {
        fail(error, "%s is not a text file", path);
    }
    free(bytes);
    if (file != NULL) {
        fclose(file);
    }
    return text;
}

static bool write_all(int descriptor, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(descriptor, text, left);
        if (written < 0) {
            return false;
        }
        text += written;
        left -= (size_t)written;
    }
    return fsync(descriptor) == 0;
}

static bool put_in_place(const char *temporary, const char *path, FileMode mode)
{
    /* Some file systems have no links. There, two first writers can both believe that they won. */
    if (mode == FILE_KEEP_EXISTING && (link(temporary, path) == 0 || errno == EEXIST)) {
        return true;
    }
    return rename(temporary, path) == 0;
}

bool file_write_text(const char *path, const char *text, FileMode mode, Error *error)
{
    Path temporary;
    text_format(temporary.text, sizeof temporary.text, "%s.XXXXXX", path);
    int descriptor = mkstemp(temporary.text);
    if (descriptor < 0) {
        return fail_on(error, "write", path);
    }
    bool done = (write_all(descriptor, text) && put_in_place(temporary.text, path, mode)) ||
                fail_on(error, "write", path);
    close(descriptor);
    unlink(temporary.text);
    return done;
}
