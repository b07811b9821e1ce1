#include "server/daemon/backup.h"

#include "base/files.h"
#include "base/scalar.h"
#include "server/storage/replay_folder.h"
#include "server/storage/sql.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* A marker file, made first and removed last, by which an interrupted backup is recognised. */
static const char unfinished[] = "unfinished-backup";

typedef struct Folders {
    const char *source, *target;
} Folders;

static bool copy_contents(int from, int to)
{
    struct stat status;
    ssize_t sent = fstat(from, &status) == 0 ? 1 : -1;
    while (sent > 0) {
        sent = sendfile(to, from, NULL, 1 << 30);
    }
    /* A replay's age is that of its file. */
    return sent == 0 && futimens(to, (struct timespec[]){status.st_atim, status.st_mtim}) == 0;
}

/* A file that is not there is no failure: a replay may just have been pruned. */
static bool copy_file(Folders folders, const char *name, uint32_t *count, Error *error)
{
    Path source;
    Path target;
    if (!path_join(&source, folders.source, name, error) ||
        !path_join(&target, folders.target, name, error)) {
        return false;
    }
    int from = open(source.text, O_RDONLY | O_CLOEXEC);
    if (from < 0) {
        return errno == ENOENT || fail_on(error, "read", source.text);
    }
    int to = open(target.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool is_copied = (to >= 0 && copy_contents(from, to)) || fail_on(error, "write", target.text);
    close(from);
    close(to);
    *count += is_copied;
    return is_copied;
}

/* A room that went on after the backup would, once restored, give its matches' ids out again. */
static bool forget_rooms(const char *path, Error *error)
{
    sqlite3 *copy = database_connect(path, error);
    bool is_done = copy != NULL && database_run(copy, "DELETE FROM rooms", error);
    sqlite3_close(copy);
    return is_done;
}

/* One read transaction, which the server's writes neither wait for nor restart. */
static bool copy_database(Folders folders, BackupReport *report, Error *error)
{
    Path source;
    Path target;
    struct stat status;
    if (!path_join(&source, folders.source, "carom.db", error) ||
        !path_join(&target, folders.target, "carom.db", error) ||
        !(file_exists(source.text) || fail_on(error, "read", source.text))) {
        return false;
    }
    Sql sql = {database_connect(source.text, error)};
    bool is_copied = sql.database != NULL &&
                     (sql_run(&sql, "VACUUM INTO ?", SQL_VALUES(sql_text(target.text)), error) ||
                      fail(error, "cannot copy to %s from %s", target.text, error->text));
    sql_clear(&sql);
    sqlite3_close(sql.database);
    report->database_bytes = stat(target.text, &status) == 0 ? (uint64_t)status.st_size : 0;
    return is_copied && forget_rooms(target.text, error);
}

static bool copy_replays(Folders folders, BackupReport *report, Error *error)
{
    Path source;
    Path target;
    if (!path_join(&source, folders.source, "replays", error) ||
        !path_join(&target, folders.target, "replays", error)) {
        return false;
    }
    DIR *listing = opendir(source.text);
    if (listing == NULL) {
        return errno == ENOENT || fail_on(error, "read the folder", source.text);
    }
    bool is_copied = folder_create(target.text, error);
    for (const struct dirent *each; is_copied && (each = readdir(listing)) != NULL;) {
        is_copied =
            !replay_name_is_plain(each->d_name) ||
            copy_file((Folders){source.text, target.text}, each->d_name, &report->replays, error);
    }
    closedir(listing);
    return is_copied;
}

/* A volume of its own has a lost+found. */
static bool is_content(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
           strcmp(entry->d_name, "lost+found") != 0;
}

/* Calls `visit` with the path of each thing in the folder, until one call returns false. */
static bool each_in_folder(const char *folder, bool (*visit)(const char *path, Error *error),
                           Error *error)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return fail_on(error, "read the folder", folder);
    }
    bool is_done = true;
    for (const struct dirent *each; is_done && (each = readdir(listing)) != NULL;) {
        Path path;
        is_done = !is_content(each) ||
                  (path_join(&path, folder, each->d_name, error) && visit(path.text, error));
    }
    closedir(listing);
    return is_done;
}

static bool refuse_content(const char *path, Error *error)
{
    return fail(error, "give a folder that is new or empty; this one has %s", path);
}

static bool remove_content(const char *path, Error *error)
{
    return remove(path) == 0 || (each_in_folder(path, remove_content, error) && remove(path) == 0);
}

static bool flush_to_disk(const char *path, Error *error)
{
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_flushed = (file >= 0 && fstat(file, &status) == 0 && fsync(file) == 0) ||
                      fail_on(error, "write", path);
    bool is_folder = is_flushed && S_ISDIR(status.st_mode);
    close(file);
    return is_flushed && (!is_folder || each_in_folder(path, flush_to_disk, error));
}

static bool fill(Folders folders, BackupReport *report, Error *error)
{
    Path marker;
    uint32_t keys = 0;
    return path_join(&marker, folders.target, unfinished, error) &&
           file_write_text(marker.text, "", FILE_REPLACE, error) &&
           copy_database(folders, report, error) &&
           copy_file(folders, "server.key", &keys, error) &&
           (keys > 0 || fail(error, "%s has no server.key", folders.source)) &&
           copy_file(folders, "webrtc.pem", &keys, error) && copy_replays(folders, report, error) &&
           flush_to_disk(folders.target, error) &&
           (remove(marker.text) == 0 || fail_on(error, "delete", marker.text));
}

bool backup_make(const char *source, const char *target, BackupReport *report, Error *error)
{
    *report = (BackupReport){0};
    bool is_new = !file_exists(target);
    if (!folder_create(target, error) || !each_in_folder(target, refuse_content, error)) {
        return false;
    }
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);
    umask(0077);
    if (fill((Folders){source, target}, report, error)) {
        return true;
    }
    each_in_folder(target, remove_content, &(Error){0});
    if (is_new) {
        rmdir(target);
    }
    return false;
}

bool backup_check_finished(const char *folder, Error *error)
{
    Path marker;
    return path_join(&marker, folder, unfinished, error) &&
           (!file_exists(marker.text) ||
            fail(error, "%s is a backup that was cut short; make it again", folder));
}
