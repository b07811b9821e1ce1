/* Reads and writes the KEY = VALUE lines of an INI file. Section headings are skipped. */
#pragma once

#include "base/text.h"

enum { MAX_CONFIG_BYTES = 64 * 1024 };

/* One line's setting. Its strings last only until the visitor returns. */
typedef struct ConfigEntry {
    const char *key;    /* in lower case, with hyphens */
    const char *value;  /* without its quotes */
    const char *source; /* the file, the line and the key, for an error */
} ConfigEntry;

typedef bool ConfigVisitor(void *context, const ConfigEntry *entry, Error *error);

/* What a line does that is malformed, or that the visitor refuses. */
typedef enum BadLines { BAD_LINES_FAIL, BAD_LINES_WARN } BadLines;

/* Calls the visitor for each setting. */
bool config_file_read(const char *path, BadLines bad_lines, ConfigVisitor *visit, void *context,
                      Error *error);

/* Cuts the next line off `*text`, in place, and returns it; or NULL at the text's end. With
 * config_line_read, it lets a caller go on after a bad line. */
char *config_next_line(char **text);

/* Calls the visitor for the line's setting, if it has one. `path` and `number` are for errors. */
bool config_line_read(const char *line, const char *path, int number, ConfigVisitor *visit,
                      void *context, Error *error);

/* Appends the line "KEY = VALUE" to `out`, with quotes if the value needs them to read back the
 * same. Returns false if the line does not fit. */
bool config_line_write(char *out, size_t size, const char *key, const char *value);
