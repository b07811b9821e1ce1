/* Small whole files and the folders that they live in. Errors name the path and the cause. */
#pragma once

#include "base/text.h"

enum { PATH_SIZE = 4096 };

typedef struct Path {
    char text[PATH_SIZE];
} Path;

bool path_join(Path *path, const char *folder, const char *name, Error *error);

/* `name` in the user's XDG data folder. */
bool path_in_data_home(Path *path, const char *name, Error *error);

bool file_exists(const char *path);

/* Makes the folder and its parents, for this user alone, where they are missing. */
bool folder_create(const char *path, Error *error);

/* Names the action, the path and errno's cause; and the user, if it is a matter of rights. */
bool fail_on(Error *error, const char *action, const char *path);

/* The caller frees it. NULL on failure. */
uint8_t *file_read(const char *path, size_t max_size, size_t *size, Error *error);

/* The whole of a text file as UTF-8, however it was saved: with or without a byte order mark, or as
 * UTF-16. The caller frees it. NULL on failure. */
char *file_read_text(const char *path, size_t max_size, Error *error);

typedef enum FileMode { FILE_REPLACE, FILE_KEEP_EXISTING } FileMode;

/* Writes a file that only this user can read. A crash leaves the old one or the new one, whole. */
bool file_write(const char *path, const void *data, size_t size, FileMode mode, Error *error);
bool file_write_text(const char *path, const char *text, FileMode mode, Error *error);

/* Sets errno on failure. */
bool descriptor_write(int descriptor, const void *data, size_t size);
