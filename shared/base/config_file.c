#include "base/config_file.h"

#include "base/files.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1024, KEY_SIZE = 64 };

static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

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

/* In quotes, it is all that is between them. Otherwise a comment may follow, after a space: one
 * that starts with a semicolon, or with a hash and a space. */
static char *bare_value(char *value)
{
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

static int take_key(void *context, const char *section, const char *name, const char *value)
{
    (void)section;
    (void)value;
    char *key = context;
    text_format(key, KEY_SIZE, "-%s", name); /* so that an empty one is not taken for none */
    for (char *c = key; *c != '\0'; c++) {
        *c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
    }
    return true;
}

bool config_line_read(const char *line, const char *path, int number, ConfigVisitor *visit,
                      void *context, Error *error)
{
    /* inih would cut a long line in two, and see a comment inside quotes. So it gets no value. */
    char whole[LINE_SIZE];
    char start[2 * KEY_SIZE];
    char key[KEY_SIZE] = "";
    bool fits = text_copy(whole, sizeof whole, line);
    char *text = trim(whole);
    char *value = text + strcspn(text, "=:");
    value += *value != '\0';
    text_format(start, sizeof start, "%.*s", text[0] == '[' ? LINE_SIZE : (int)(value - text),
                text);
    if (ini_parse_string(start, take_key, key) != 0) {
        return fail(error, "%s, line %d: expected KEY = VALUE", path, number);
    }
    if (key[0] == '\0') {
        return true;
    }
    Error source;
    ConfigEntry entry = {text_trim(trim(key), "-\"'"), bare_value(value), source.text};
    fail(&source, "%s, line %d: %s", path, number, entry.key);
    return fits ? visit(context, &entry, error) : fail(error, "%s is too long", source.text);
}

char *config_next_line(char **text)
{
    char *line = *text;
    if (*line == '\0') {
        return NULL;
    }
    size_t length = strcspn(line, "\r\n");
    *text += length + (line[length] != '\0') + (strncmp(line + length, "\r\n", 2) == 0);
    line[length] = '\0';
    return line;
}

bool config_file_read(const char *path, ConfigVisitor *visit, void *context, Error *error)
{
    char *text = file_read_text(path, MAX_CONFIG_BYTES, error);
    bool is_read = text != NULL;
    int number = 0;
    for (char *rest = text, *line; is_read && (line = config_next_line(&rest)) != NULL;) {
        is_read = config_line_read(line, path, ++number, visit, context, error);
    }
    free(text);
    return is_read;
}

static bool reads_back(const char *written, const char *value)
{
    char copy[LINE_SIZE];
    text_copy(copy, sizeof copy, written);
    return strcmp(bare_value(copy), value) == 0;
}

bool config_line_write(char *out, size_t size, const char *key, const char *value)
{
    char written[LINE_SIZE];
    text_copy(written, sizeof written, value);
    for (size_t i = 0; i < sizeof quotes / sizeof *quotes && !reads_back(written, value); i++) {
        text_format(written, sizeof written, "%s%s%s", quotes[i][0], value, quotes[i][1]);
    }
    return text_append(out, size, "%s =%s%s\n", key, written[0] != '\0' ? " " : "", written);
}
