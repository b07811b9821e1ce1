#include "client/profile/replay_files.h"

#include "base/clock.h"
#include "base/memory.h"

#include <dirent.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool folder_of(const Profile *profile, bool is_recent, Path *folder, Error *error)
{
    return path_join(folder, profile->folder.text, is_recent ? "recent-replays" : "replays", error);
}

bool replay_files_path(const Profile *profile, const ReplayFileName *file, Path *path, Error *error)
{
    Path folder;
    return folder_of(profile, file->is_recent, &folder, error) &&
           path_join(path, folder.text, file->name, error);
}

static ReplayFileName *add_folder(const Profile *profile, bool is_recent, ReplayFileName *files,
                                  uint32_t *count)
{
    Path path;
    DIR *folder = folder_of(profile, is_recent, &path, &(Error){0}) ? opendir(path.text) : NULL;
    if (folder == NULL) {
        return files;
    }
    for (const struct dirent *each; (each = readdir(folder)) != NULL;) {
        const char *suffix = strrchr(each->d_name, '.');
        if (suffix != NULL && strcasecmp(suffix, ".carom") == 0) {
            files = must_grow(files, *count, sizeof *files);
            files[*count].is_recent = is_recent;
            text_copy(files[(*count)++].name, sizeof files->name, each->d_name);
        }
    }
    closedir(folder);
    return files;
}

/* A name starts with its date. */
static int latest_first(const void *a, const void *b)
{
    return strcmp(((const ReplayFileName *)b)->name, ((const ReplayFileName *)a)->name);
}

ReplayFileName *replay_files_list(const Profile *profile, uint32_t *count)
{
    *count = 0;
    ReplayFileName *files =
        add_folder(profile, true, add_folder(profile, false, NULL, count), count);
    if (files != NULL) {
        qsort(files, *count, sizeof *files, latest_first);
    }
    return files;
}

/* The new one is counted first, so that it stays even if the date is wrong. */
static void prune_recent(const Profile *profile, const ReplayFileName *newest, size_t bytes)
{
    uint32_t count = 0;
    uint32_t kept = 1;
    ReplayFileName *files = replay_files_list(profile, &count);
    for (uint32_t i = 0; i < count; i++) {
        Path path;
        struct stat status;
        if (files[i].is_recent && strcmp(files[i].name, newest->name) != 0 &&
            replay_files_path(profile, &files[i], &path, &(Error){0}) &&
            stat(path.text, &status) == 0) {
            bytes += (size_t)status.st_size;
            if (++kept > MAX_RECENT_REPLAYS || bytes > MAX_RECENT_BYTES) {
                unlink(path.text);
            }
        }
    }
    free(files);
}

/* Gives the file a name that starts with `stem` and that nothing in its folder has. */
static bool choose_name(const Profile *profile, const char *stem, ReplayFileName *file, Path *path,
                        Error *error)
{
    bool is_named =
        folder_of(profile, file->is_recent, path, error) && folder_create(path->text, error);
    for (int copy = 1; is_named && file_exists(path->text); copy++) {
        text_copy(file->name, sizeof file->name, stem);
        text_append(file->name, sizeof file->name, copy > 1 ? "-%d.carom" : ".carom", copy);
        is_named = replay_files_path(profile, file, path, error);
    }
    return is_named;
}

bool replay_files_add(const Profile *profile, Bytes contents, const char *mode,
                      ReplayFileName *file, Error *error)
{
    char stem[96];
    Path path;
    text_format(stem, sizeof stem, "%s-%s", date_stamp(clock_date_s()).text, mode);
    bool is_added = choose_name(profile, stem, file, &path, error) &&
                    file_write(path.text, contents.data, contents.size, FILE_KEEP_EXISTING, error);
    if (is_added && file->is_recent) {
        prune_recent(profile, file, contents.size);
    }
    return is_added;
}

bool replay_files_keep(const Profile *profile, ReplayFileName *file, Error *error)
{
    char stem[200];
    Path from;
    Path to;
    ReplayFileName kept = {0};
    text_format(stem, sizeof stem, "%.*s", (int)(strrchr(file->name, '.') - file->name),
                file->name);
    bool is_kept = replay_files_path(profile, file, &from, error) &&
                   choose_name(profile, stem, &kept, &to, error) &&
                   (rename(from.text, to.text) == 0 || fail_on(error, "move", from.text));
    *file = is_kept ? kept : *file;
    return is_kept;
}
