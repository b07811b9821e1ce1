#include "base/config_file.h"

#include "base/files.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 64 * 1024, LINE_SIZE = 1024 };

typedef struct Reading {
    const char *path;
    char *rest;
    int line;
    const char *whole_value; /* of the line that inih has been given the start of */
    ConfigVisitor *visit;
    void *context;
    Error *error;
    bool has_failed;
} Reading;

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Spaces, and the no-break ones of a word processor. */
static char *trim(char *text)
{
    static const char hard_space[] = "\xC2\xA0";
    for (;;) {
        text = text_trim(text, " \t");
        if (strncmp(text, hard_space, 2) == 0) {
            text += 2;
        } else if (ends_with(text, hard_space)) {
            text[strlen(text) - 2] = '\0';
        } else {
            return text;
        }
    }
}

/* inih would take an indented line for more of the last value, cut a long one in two, and see a
 * comment inside quotes. So it is given each line trimmed, and without its value. */
static char *next_line(char *out, int size, void *context)
{
    Reading *reading = context;
    char *line = reading->rest;
    if (*line == '\0' || reading->has_failed) {
        return NULL;
    }
    size_t length = strcspn(line, "\r\n");
    reading->rest += length + (line[length] != '\0') + (strncmp(line + length, "\r\n", 2) == 0);
    line[length] = '\0';
    line = trim(line);
    length = strcspn(line, "=:");
    length += line[length] != '\0';
    reading->whole_value = line + length;
    reading->line++;
    text_format(out, (size_t)size, "%.*s", line[0] == '[' ? size : (int)length, line);
    return out;
}

/* In quotes, it is all that is between them. Otherwise a comment may follow, after a space: one
 * that starts with a semicolon, or with a hash and a space. */
static char *bare_value(char *value)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    value = trim(value);
    for (size_t i = 0; i < sizeof quotes / sizeof *quotes; i++) {
        size_t length = strlen(quotes[i][0]);
        char *end =
            strncmp(value, quotes[i][0], length) == 0 ? strstr(value + length, quotes[i][1]) : NULL;
        if (end != NULL && strchr(";#", end[length + strspn(end + length, " \t")]) != NULL) {
            *end = '\0';
            return value + length;
        }
    }
    for (char *c = value; *c != '\0'; c++) {
        bool follows_space = c == value || isblank((unsigned char)c[-1]);
        if (follows_space &&
            (*c == ';' || (*c == '#' && (c[1] == '\0' || isblank((unsigned char)c[1]))))) {
            *c = '\0';
            break;
        }
    }
    return trim(value);
}

static int on_setting(void *context, const char *section, const char *name, const char *ignored)
{
    (void)section;
    (void)ignored;
    Reading *reading = context;
    char key[64];
    char value[LINE_SIZE];
    Error source;
    text_copy(key, sizeof key, name);
    for (char *c = key; *c != '\0'; c++) {
        *c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
    }
    char *bare_key = text_trim(trim(key), "-\"'");
    fail(&source, "%s, line %d: %s", reading->path, reading->line, bare_key);
    reading->has_failed =
        !(text_copy(value, sizeof value, reading->whole_value) ||
          fail(reading->error, "%s is too long", source.text)) ||
        !reading->visit(reading->context, bare_key, bare_value(value), source.text, reading->error);
    return !reading->has_failed;
}

bool config_file_read(const char *path, ConfigVisitor *visit, void *context, Error *error)
{
    char *text = file_read_text(path, MAX_FILE_BYTES, error);
    if (text == NULL) {
        return false;
    }
    Reading reading = {path, text, .visit = visit, .context = context, .error = error};
    int bad_line = ini_parse_stream(next_line, &reading, on_setting, &reading);
    free(text);
    bool is_visitors = reading.has_failed && bad_line == reading.line;
    return bad_line == 0 ||
           (!is_visitors && fail(error, "%s, line %d: expected KEY = VALUE", path, bad_line));
}
