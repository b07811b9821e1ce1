#include "server/hosting/page.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 16 * 1024 * 1024 };

/* The build writes this file last. Its one line is also in the name of each file that changes. */
static const char version_file[] = "version";

bool page_find(Path *folder, const char *package)
{
    char installed[64];
    text_format(installed, sizeof installed, "../share/%s/web", package);
    const char *const places[] = {"../web", installed};
    Path program = {0};
    char *slash = readlink("/proc/self/exe", program.text, sizeof program.text - 1) > 0
                      ? strrchr(program.text, '/')
                      : NULL;
    if (slash == NULL) {
        return false;
    }
    *slash = '\0';
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Path version;
        if (path_join(folder, program.text, places[i], &(Error){0}) &&
            path_join(&version, folder->text, version_file, &(Error){0}) &&
            file_exists(version.text)) {
            return true;
        }
    }
    return false;
}

/* NULL for a file that is not served. */
static const char *media_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".otf", "font/otf"},
        {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
    };
    const char *suffix = name[0] != '.' ? strrchr(name, '.') : NULL;
    for (size_t i = 0; suffix != NULL && i < COUNT_OF(types); i++) {
        if (strcmp(suffix, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return NULL;
}

static bool add_file(Page *page, const char *folder, const char *name, Error *error)
{
    Path path;
    if (page->file_count == MAX_PAGE_FILES) {
        return fail(error, "%s has more than %d files", folder, MAX_PAGE_FILES);
    }
    NetWebFile *file = &page->files[page->file_count++];
    *file = (NetWebFile){must_have(strdup(name)), media_type_of(name),
                         .is_immutable = strstr(name, page->version) != NULL};
    if (!path_join(&path, folder, name, error) ||
        (file->data = file_read(path.text, MAX_FILE_BYTES, &file->size, error)) == NULL) {
        return false;
    }
    return !text_append(path.text, sizeof path.text, ".gz") || !file_exists(path.text) ||
           (file->gzip_data = file_read(path.text, MAX_FILE_BYTES, &file->gzip_size, error)) !=
               NULL;
}

static bool read_version(Page *page, const char *folder, Error *error)
{
    Path path;
    char *text = path_join(&path, folder, version_file, error)
                     ? file_read_text(path.text, sizeof page->version * 4, error)
                     : NULL;
    if (text == NULL) {
        return false;
    }
    const char *line = text_trim(text, " \t\r\n");
    bool is_read = line[0] != '\0' && line[strspn(line, "0123456789abcdef")] == '\0' &&
                   text_copy(page->version, sizeof page->version, line);
    free(text);
    return is_read || fail(error, "%s is damaged; build the page again", path.text);
}

bool page_load(Page *page, const char *folder, Error *error)
{
    if (!read_version(page, folder, error)) {
        return false;
    }
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return fail_on(error, "read", folder);
    }
    bool is_loaded = true;
    for (const struct dirent *entry; is_loaded && (entry = readdir(listing)) != NULL;) {
        is_loaded =
            media_type_of(entry->d_name) == NULL || add_file(page, folder, entry->d_name, error);
    }
    closedir(listing);
    return is_loaded;
}

void page_free(Page *page)
{
    for (const NetWebFile *file = page->files; file < page->files + page->file_count; file++) {
        free((void *)file->name);
        free((void *)file->data);
        free((void *)file->gzip_data);
    }
    *page = (Page){0};
}
