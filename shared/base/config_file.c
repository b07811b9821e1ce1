#include "base/config_file.h"

#include "base/files.h"
#include "base/log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1024, KEY_SIZE = 64 };

static const char white_space[] = " \t\v\f";
static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Cuts spaces, tabs and a word processor's no-break spaces off both ends of the text. */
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

/* Returns a value without its quotes or its comment. A value in quotes is all that is between them.
 * Any other ends at a comment: a space and then a semicolon, or a hash with a space on each side.
 */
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

/* Returns a key in lower case with hyphens, without any quotes or a flag's leading hyphens. */
static char *bare_key(char *key)
{
    for (char *c = key; *c != '\0'; c++) {
        *c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
    }
    return text_trim(trim(text_trim(key, white_space)), "-\"'");
}

/* Returns a line without its outer spaces, and without the byte order mark that any line may start
 * with when files have been joined. */
static char *bare_line(char *line)
{
    static const char mark[] = "\xEF\xBB\xBF";
    line = trim(line);
    line += strncmp(line, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    return line + strspn(line, white_space);
}

bool config_line_read(const char *line, const char *path, int number, ConfigVisitor *visit,
                      void *context, Error *error)
{
    char copy[LINE_SIZE];
    bool fits = text_copy(copy, sizeof copy, line);
    char *text = bare_line(copy);
    bool is_section = text[0] == '[' && strchr(text, ']') != NULL;
    if (text[0] == '\0' || text[0] == ';' || text[0] == '#' || is_section) {
        return true;
    }
    char *separator = text + strcspn(text, "=:;");
    if (text[0] == '[' || (*separator != '=' && *separator != ':')) {
        return fail(error, "%s, line %d: expected KEY = VALUE", path, number);
    }
    *separator = '\0';
    char key[KEY_SIZE];
    text_copy(key, sizeof key, bare_key(text));
    Error source;
    fail(&source, "%s, line %d: %s", path, number, key);
    ConfigEntry entry = {key, bare_value(separator + 1), source.text};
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

bool config_file_read(const char *path, BadLines bad_lines, ConfigVisitor *visit, void *context,
                      Error *error)
{
    char *text = file_read_text(path, MAX_CONFIG_BYTES, error);
    bool is_read = text != NULL;
    int number = 0;
    for (char *rest = text, *line; is_read && (line = config_next_line(&rest)) != NULL;) {
        is_read = config_line_read(line, path, ++number, visit, context, error);
        if (!is_read && bad_lines == BAD_LINES_WARN) {
            log_warning("%s; that line is passed over", error->text);
            is_read = true;
        }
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
