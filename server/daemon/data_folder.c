#include "server/daemon/data_folder.h"

#include "base/log.h"
#include "server/daemon/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

bool data_folder_try_lock(DataFolder *folder)
{
    folder->lock = open(folder->path.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder->lock >= 0 && flock(folder->lock, LOCK_EX | LOCK_NB) == 0;
}

static bool lock(DataFolder *folder, const char *path, Error *error)
{
    if (data_folder_try_lock(folder)) {
        return true;
    }
    return errno == EWOULDBLOCK
               ? fail(error,
                      "another server is using the data folder %s; give each its own --data-dir",
                      path)
               : fail_on(error, "lock", path);
}

static bool open_archive(DataFolder *folder, const Settings *settings, ServerConfig *config,
                         ArchiveListener listener, Error *error)
{
    const char *path = folder->path.text;
    ReplayFolderConfig replays = {
        .quota_bytes = (uint64_t)settings->replay_quota_mib << 20,
        .max_age_s = settings->replay_days * 24 * 3600,
        .header.simulation_id = config->catalog->simulation_id,
    };
    if (!path_join(&folder->database, path, "carom.db", error) ||
        !path_join(&folder->replays, path, "replays", error)) {
        return false;
    }
    replays.folder = folder->replays;
    StorageMode keeping = settings->front               ? KEEP_RESULTS
                          : settings->front_url != NULL ? KEEP_NOTHING
                                                        : KEEP_RESULTS_AND_ROOMS;
    folder->archive =
        archive_open(&(ArchiveConfig){config->catalog, folder->database.text, keeping,
                                      replays.quota_bytes > 0 ? &replays : NULL, listener},
                     error);
    if (folder->archive != NULL) {
        config->storage = archive_hooks(folder->archive);
    }
    return folder->archive != NULL;
}

static bool load_key(const DataFolder *folder, const char *path, ServerConfig *config, Error *error)
{
    NetKeyPair key;
    struct statvfs disk;
    if (key_load_or_create(path, &key, error)) {
        config->key = key;
        return true;
    }
    if (file_exists(path) || fstatvfs(folder->lock, &disk) != 0 || disk.f_bavail > 0) {
        return false;
    }
    log_error("the key is not stored, so the invite will change at the next start: %s",
              error->text);
    return true;
}

/* A mistyped path, or a copy that lacks a file, would otherwise pass for the server that was meant.
 */
static void say_what_is_new(const char *path)
{
    Path key;
    Path database;
    struct stat status;
    path_join(&key, path, "server.key", &(Error){0});
    path_join(&database, path, "carom.db", &(Error){0});
    bool has_key = file_exists(key.text);
    bool has_database = stat(database.text, &status) == 0 && status.st_size > 0;
    if (!has_key && !has_database) {
        log_info("%s is a new data folder, so this server has a new key and no results", path);
    } else if (!has_key || !has_database) {
        log_warning("%s has %s", path,
                    has_key ? "a key but no database, so there are no results or bans"
                            : "a database but no key, so one is made, and old invites will fail");
    }
}

bool data_folder_open(DataFolder *folder, const Settings *settings, ServerConfig *config,
                      ArchiveListener listener, Error *error)
{
    Path key;
    *folder = (DataFolder){.lock = -1};
    if (!settings_keep_data(settings)) {
        log_info("with no data folder nothing is stored, and the key and so the invite change at "
                 "each start");
        return true;
    }
    const char *path = folder->path.text;
    if (!settings_data_folder(settings, &folder->path, error) || !folder_create(path, error) ||
        !lock(folder, path, error) || !backup_check_finished(path, error) ||
        !(access(path, W_OK) == 0 || fail_on(error, "write to the data folder", path))) {
        return false;
    }
    say_what_is_new(path);
    return path_join(&key, path, "server.key", error) &&
           open_archive(folder, settings, config, listener, error) &&
           load_key(folder, key.text, config, error);
}

void data_folder_close(DataFolder *folder)
{
    archive_free(folder->archive);
    if (folder->lock >= 0) {
        close(folder->lock);
    }
}
