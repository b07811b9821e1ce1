/* Small whole files and the folders that they live in. Errors name the path and the cause. */
#pragma once

#include "base/text.h"

enum { PATH_SIZE = 4096 };

typedef struct Path {
    char text[PATH_SIZE];
} Path;

bool path_join(Path *path, const char *folder, const char *name, Error *error);

/* Sets `path` to `name` in the user's XDG data folder. */
bool path_in_data_home(Path *path, const char *name, Error *error);

/* Replaces the ~ of "~" or "~/NAME" by the home folder. Returns false for any other text, and if
 * something is stored at that path as it stands, in a folder whose name is ~. */
bool path_expand_home(Path *path, const char *text);

bool file_exists(const char *path);

/* Makes the folder and its parents, for this user alone, where they are missing. */
bool folder_create(const char *path, Error *error);

/* Sets the error to "cannot ACTION PATH" with errno's cause, and with the user's id if permission
 * was denied. Returns false. */
bool fail_on(Error *error, const char *action, const char *path);

/* Returns the file's bytes, which the caller frees. Returns NULL if the file cannot be read or is
 * larger than `max_size`. */
uint8_t *file_read(const char *path, size_t max_size, size_t *size, Error *error);

/* Returns a UTF-8 or UTF-16 file as a UTF-8 string with no byte order mark, which the caller frees.
 * Returns NULL on failure. */
char *file_read_text(const char *path, size_t max_size, Error *error);

typedef enum FileMode { FILE_REPLACE, FILE_KEEP_EXISTING } FileMode;

/* Writes a file that only this user can read. A crash leaves the old file or the new, whole. */
bool file_write(const char *path, const void *data, size_t size, FileMode mode, Error *error);
bool file_write_text(const char *path, const char *text, FileMode mode, Error *error);

/* Writes all the data to the file descriptor, or returns false with errno set. */
bool descriptor_write(int descriptor, const void *data, size_t size);
