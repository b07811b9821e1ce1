/* An INI file of settings, however it was saved or typed. Sections mean nothing. */
#pragma once

#include "base/text.h"

enum { MAX_CONFIG_BYTES = 64 * 1024 };

/* The texts are borrowed. */
typedef struct ConfigEntry {
    const char *key;    /* in small letters with hyphens */
    const char *value;  /* without its quotes */
    const char *source; /* the file, the line and the key, for an error */
} ConfigEntry;

typedef bool ConfigVisitor(void *context, const ConfigEntry *entry, Error *error);

/* Stops at the first line that is bad, or that the visitor refuses. */
bool config_file_read(const char *path, ConfigVisitor *visit, void *context, Error *error);

/* For those who go on after a bad line: takes the next one off a text, which it alters. NULL at the
 * end. */
char *config_next_line(char **text);

/* Has the visitor look at the line's setting, if it has one. `path` and `number` are for errors. */
bool config_line_read(const char *line, const char *path, int number, ConfigVisitor *visit,
                      void *context, Error *error);

/* Appends "KEY = VALUE" and a line's end, so that it reads back the same. False if it does not fit.
 */
bool config_line_write(char *out, size_t size, const char *key, const char *value);
