#include "server/storage/replay_folder.h"

#include "base/clock.h"
#include "base/memory.h"
#include "game/mode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Replays leave this much of the disk free for the database, or a tenth of the disk if that is
 * less. */
#define FREE_FLOOR_BYTES (UINT64_C(256) << 20)

static const char extension[] = ".carom";
static const char unfinished[] = ".unfinished";

typedef struct ReplayFile {
    uint64_t recording; /* 0 for a file from an earlier run */
    uint64_t size;
    int64_t date_s;
    char *name; /* owned */
    bool is_spared;
} ReplayFile;

struct ReplayFolder {
    ReplayFolderConfig config;
    Encoder *encoder;
    ReplayFile *entries; /* oldest first */
    size_t count;
    uint64_t size; /* of those that are not spared */
};

static ReplayFile *add_entry(ReplayFolder *replays, const char *name, ReplayFile entry)
{
    entry.name = must_have(strdup(name));
    replays->entries = must_grow(replays->entries, replays->count, sizeof entry);
    replays->entries[replays->count] = entry;
    replays->size += entry.size;
    return &replays->entries[replays->count++];
}

static int by_age(const void *first, const void *second)
{
    const ReplayFile *a = first;
    const ReplayFile *b = second;
    return a->date_s != b->date_s ? (a->date_s < b->date_s ? -1 : 1) : strcmp(a->name, b->name);
}

static bool is_replay_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && strcmp(dot, extension) == 0;
}

bool replay_name_is_plain(const char *name)
{
    size_t stem = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return strcmp(name + stem, extension) == 0;
}

static bool scan_folder(ReplayFolder *replays, int64_t date_s, Error *error)
{
    DIR *folder = opendir(replays->config.folder.text);
    if (folder == NULL) {
        return fail_on(error, "read the folder", replays->config.folder.text);
    }
    for (const struct dirent *each; (each = readdir(folder)) != NULL;) {
        struct stat status;
        if (is_replay_name(each->d_name) &&
            fstatat(dirfd(folder), each->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode)) {
            /* A file dated in the future counts as made now, or it would outlast all new ones. */
            add_entry(replays, each->d_name,
                      (ReplayFile){0, (uint64_t)status.st_size, min_int(status.st_mtime, date_s)});
        }
    }
    closedir(folder);
    if (replays->count > 0) {
        qsort(replays->entries, replays->count, sizeof(ReplayFile), by_age);
    }
    return true;
}

ReplayFolder *replay_folder_open(const ReplayFolderConfig *config, int64_t date_s, Error *error)
{
    ReplayFolder *replays = must_allocate(1, sizeof *replays);
    replays->config = *config;
    replays->encoder = encoder_create();
    /* A folder that a full disk has no room for is made with the first replay. */
    if (folder_create(config->folder.text, error) ? !scan_folder(replays, date_s, error)
                                                  : errno != ENOSPC) {
        replay_folder_close(replays);
        return NULL;
    }
    return replays;
}

void replay_folder_close(ReplayFolder *replays)
{
    if (replays != NULL) {
        while (replays->count > 0) {
            free(replays->entries[--replays->count].name);
        }
        free(replays->entries);
        encoder_free(replays->encoder);
        free(replays);
    }
}

void replay_folder_name_server(ReplayFolder *replays, const char *name)
{
    text_copy(replays->config.header.server, sizeof replays->config.header.server, name);
}

static ReplayFile *find_entry(const ReplayFolder *replays, uint64_t recording)
{
    for (size_t i = replays->count; recording != 0 && i-- > 0;) {
        if (replays->entries[i].recording == recording) {
            return &replays->entries[i];
        }
    }
    return NULL;
}

const char *replay_folder_name_of(const ReplayFolder *replays, uint64_t recording)
{
    const ReplayFile *entry = find_entry(replays, recording);
    return entry != NULL ? entry->name : NULL;
}

static bool has_space(const ReplayFolder *replays, Error *error)
{
    const char *folder = replays->config.folder.text;
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0) {
        return true; /* the write will tell why */
    }
    uint64_t floor =
        (uint64_t)min_int(FREE_FLOOR_BYTES, (int64_t)(disk.f_blocks / 10 * disk.f_frsize));
    return (uint64_t)disk.f_bavail * disk.f_frsize >= floor ||
           fail(error, "the disk of %s has under %d MiB free, which is left to the database",
                folder, (int)(floor >> 20));
}

/* Creates a replay's file. It has a temporary name until its header is written. */
static ReplayFile *start_file(ReplayFolder *replays, const ReplayPart *part, int64_t date_s,
                              Error *error)
{
    const char *folder = replays->config.folder.text;
    ReplayHeader header = replays->config.header;
    header.started_at = date_s;
    text_copy(header.match_id, sizeof header.match_id, part->match.text);
    Bytes bytes = encoder_header(replays->encoder, header, part->segment->table);

    char name[REPLAY_NAME_SIZE];
    Path temporary;
    Path path;
    text_format(name, sizeof name, "%s-%s-%016" PRIx64 "%s", date_stamp(date_s).text,
                part->segment->table->spec.mode->name, part->recording, extension);
    if (!folder_create(folder, error) || !path_join(&temporary, folder, unfinished, error) ||
        !path_join(&path, folder, name, error)) {
        return NULL;
    }
    int file = open(temporary.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    bool is_made = (file >= 0 && descriptor_write(file, bytes.data, bytes.size) &&
                    rename(temporary.text, path.text) == 0) ||
                   fail_on(error, "write", path.text);
    if (file >= 0) {
        close(file);
    }
    return is_made ? add_entry(replays, name, (ReplayFile){part->recording, bytes.size, date_s})
                   : NULL;
}

/* No file stays open, since a busy server has hundreds of replays under way. */
static bool append(ReplayFolder *replays, ReplayFile *entry, Bytes bytes, Error *error)
{
    Path path;
    if (!path_join(&path, replays->config.folder.text, entry->name, error)) {
        return false;
    }
    int file = open(path.text, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0) {
        /* If someone has deleted it, the rest of the match goes into a new one. */
        entry->recording = errno == ENOENT ? 0 : entry->recording;
        return fail_on(error, "write", path.text);
    }
    bool is_written =
        descriptor_write(file, bytes.data, bytes.size) || fail_on(error, "write", path.text);
    if (is_written || ftruncate(file, (off_t)entry->size) != 0) {
        entry->size += bytes.size;
        replays->size += entry->is_spared ? 0 : bytes.size;
    }
    close(file);
    return is_written;
}

bool replay_folder_add(ReplayFolder *replays, const ReplayPart *part, int64_t date_s, Error *error)
{
    ReplayFile *entry = find_entry(replays, part->recording);
    if (part->segment != NULL) {
        if (!has_space(replays, error) ||
            (entry == NULL && (entry = start_file(replays, part, date_s, error)) == NULL) ||
            !append(replays, entry, encoder_segment(replays->encoder, part->segment), error)) {
            return false;
        }
    }
    return entry == NULL || !part->is_last ||
           append(replays, entry, encoder_end(replays->encoder), error);
}

bool replay_folder_import(ReplayFolder *replays, const char *name, Bytes contents, int64_t date_s,
                          Error *error)
{
    const char *folder = replays->config.folder.text;
    Path path;
    if (!path_join(&path, folder, name, error)) {
        return false;
    }
    if (file_exists(path.text)) {
        return true;
    }
    bool is_written = has_space(replays, error) && folder_create(folder, error) &&
                      file_write(path.text, contents.data, contents.size, FILE_REPLACE, error);
    if (is_written) {
        add_entry(replays, name, (ReplayFile){0, contents.size, date_s});
    }
    return is_written;
}

void replay_folder_spare(ReplayFolder *replays, const char *name)
{
    for (size_t i = 0; i < replays->count; i++) {
        ReplayFile *entry = &replays->entries[i];
        if (!entry->is_spared && strcmp(entry->name, name) == 0) {
            entry->is_spared = true;
            replays->size -= entry->size;
        }
    }
}

void replay_folder_spare_none(ReplayFolder *replays)
{
    for (size_t i = 0; i < replays->count; i++) {
        replays->size += replays->entries[i].is_spared ? replays->entries[i].size : 0;
        replays->entries[i].is_spared = false;
    }
}

static bool delete_file(ReplayFolder *replays, ReplayFile *entry, Error *error)
{
    Path path;
    bool is_deleted =
        path_join(&path, replays->config.folder.text, entry->name, error) &&
        (unlink(path.text) == 0 || errno == ENOENT || fail_on(error, "delete", path.text));
    replays->size -= entry->size;
    free(entry->name);
    return is_deleted;
}

bool replay_folder_prune(ReplayFolder *replays, int64_t date_s, Error *error)
{
    const ReplayFolderConfig *config = &replays->config;
    size_t seen = 0;
    size_t spared = 0;
    bool is_done = true;
    for (; seen < replays->count; seen++) {
        ReplayFile *entry = &replays->entries[seen];
        bool is_old = config->max_age_s > 0 && date_s - entry->date_s > config->max_age_s &&
                      replays->count - seen > NEWEST_KEPT;
        if (!is_old && replays->size <= config->quota_bytes) {
            break;
        }
        if (entry->is_spared) {
            replays->entries[spared++] = *entry;
        } else {
            is_done &= delete_file(replays, entry, error);
        }
    }
    if (seen > spared) {
        memmove(replays->entries + spared, replays->entries + seen,
                (replays->count - seen) * sizeof(ReplayFile));
        replays->count -= seen - spared;
    }
    return is_done;
}
