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

bool recording_save_match(Recording *recording, const Profile *profile, ReplayFileName *file,
                          Error *error)
{
    ByteWriter match = recorder_latest_match(&recording->recorder);
    bool is_saved = (match.size > 0 || fail(error, "there has been no play to save yet")) &&
                    replay_files_add(profile, written_bytes(&match),
                                     recording->recorder.table->spec.mode->name, file, error);
    free(match.data);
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
        log_warning("no match was played, so %s is not written", recording->path);
        remove(recording->path);
        return true;
    }
    return errno == 0 || fail_on(error, "write", recording->path);
}
