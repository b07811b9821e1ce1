#include "client/profile/recording.h"

#include "base/clock.h"
#include "base/log.h"
#include "game/mode.h"

#include <errno.h>
#include <stdlib.h>

/* Appends to the file. After one failure nothing more is written, so the file is cut short but not
 * damaged. */
static void write_piece(void *context, Bytes piece)
{
    Recording *recording = context;
    if (recording->cause == 0 &&
        (fwrite(piece.data, piece.size, 1, recording->file) != 1 || fflush(recording->file) != 0)) {
        recording->cause = errno;
        log_warning("the recording stops here: %s", strerror(errno));
    }
}

bool recording_open(Recording *recording, const char *path, const Catalog *catalog, Error *error)
{
    *recording = (Recording){
        .recorder = {.header = {.simulation_id = catalog->simulation_id,
                                .started_at = clock_date_s()},
                     .context = recording},
        .path = path,
    };
    if (path == NULL) {
        return true;
    }
    recording->file = fopen(path, "wbx");
    if (recording->file == NULL) {
        return errno == EEXIST
                   ? fail(error, "%s exists already, and a recording does not replace a file", path)
                   : fail_on(error, "write", path);
    }
    recording->recorder.sink = write_piece;
    return true;
}

void recording_add(Recording *recording, const ClientStatus *status, const World *before,
                   const TickInputs *inputs, uint64_t hash)
{
    Recorder *recorder = &recording->recorder;
    bool was_writing = recorder->sink != NULL;
    text_copy(recorder->header.server, sizeof recorder->header.server, status->server_name);
    recorder_add(recorder, before, inputs, hash, &status->roster);
    if (was_writing && recorder->sink == NULL) {
        log_warning("the recording ends here, since play goes on on another table");
    }
}

static bool choose_path(const Recording *recording, const Profile *profile, Path *path,
                        Error *error)
{
    Path folder;
    if (!path_join(&folder, profile->folder.text, "replays", error) ||
        !folder_create(folder.text, error)) {
        return false;
    }
    for (int copy = 1;; copy++) {
        char name[96];
        text_format(name, sizeof name, "%s-%s", date_stamp(clock_date_s()).text,
                    recording->recorder.table->spec.mode->name);
        text_append(name, sizeof name, copy > 1 ? "-%d.carom" : ".carom", copy);
        bool is_named = path_join(path, folder.text, name, error);
        if (!is_named || !file_exists(path->text)) {
            return is_named;
        }
    }
}

bool recording_save_match(Recording *recording, const Profile *profile, Path *path, Error *error)
{
    ByteWriter file = recorder_latest_match(&recording->recorder);
    bool is_saved = (file.size > 0 || fail(error, "there has been no play to save yet")) &&
                    choose_path(recording, profile, path, error) &&
                    file_write(path->text, file.data, file.size, FILE_KEEP_EXISTING, error);
    free(file.data);
    return is_saved;
}

bool recording_close(Recording *recording, Error *error)
{
    bool has_begun = recording->recorder.table != NULL;
    recorder_close(&recording->recorder);
    if (recording->file == NULL) {
        return true;
    }
    errno = fclose(recording->file) != 0 ? errno : recording->cause;
    recording->file = NULL;
    if (!has_begun) {
        remove(recording->path);
        return true;
    }
    return errno == 0 || fail_on(error, "write", recording->path);
}
