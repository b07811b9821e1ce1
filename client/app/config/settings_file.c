#include "client/app/config/settings_file.h"

#include "base/config_file.h"
#include "base/files.h"
#include "base/log.h"
#include "base/memory.h"

#include <assert.h>

enum { SETTINGS_FORMAT = 1, MAX_SETTINGS = 64 };

/* The index of the setting with this key, or setting_count() if there is none. */
static uint32_t index_of(const char *key)
{
    uint32_t index = 0;
    while (index < setting_count() && strcmp(setting_key(index).text, key) != 0) {
        index++;
    }
    return index;
}

static bool check_format(const ConfigEntry *entry, Error *error)
{
    int64_t format = 0;
    return !text_to_integer(entry->value, &format) || format <= SETTINGS_FORMAT ||
           fail(error, "%s %s is from a newer version of Carom", entry->source, entry->value);
}

static bool take_setting(void *context, const ConfigEntry *entry, Error *error)
{
    uint32_t index = index_of(entry->key);
    if (index == setting_count()) {
        return strcmp(entry->key, "format") == 0 ? check_format(entry, error)
                                                 : fail(error, "%s is no setting", entry->source);
    }
    return setting_parse(context, index, entry->value, error) ||
           fail(error, "%s %s", entry->source, error->text);
}

bool settings_load(PlayerSettings *settings, const char *path, Error *error)
{
    *settings = settings_default();
    if (!file_exists(path)) {
        return true;
    }
    char *text = file_read_text(path, MAX_CONFIG_BYTES, error);
    if (text == NULL) {
        log_warning("%s", error->text);
        return false;
    }
    int faults = 0;
    int number = 0;
    for (char *rest = text, *line; (line = config_next_line(&rest)) != NULL;) {
        Error fault;
        if (!config_line_read(line, path, ++number, take_setting, settings, &fault)) {
            log_warning("%s", fault.text);
            *error = faults++ == 0 ? fault : *error;
        }
    }
    free(text);
    if (faults > 1) {
        text_append(error->text, sizeof error->text, " (the first of %d bad lines)", faults);
    }
    return faults == 0;
}

static bool differs(const PlayerSettings *a, const PlayerSettings *b, uint32_t index)
{
    return strcmp(setting_value(a, index).text, setting_value(b, index).text) != 0;
}

bool settings_differ(const PlayerSettings *a, const PlayerSettings *b)
{
    uint32_t index = 0;
    while (index < setting_count() && !differs(a, b, index)) {
        index++;
    }
    return index < setting_count();
}

static bool write_setting(char *out, const PlayerSettings *settings, uint32_t index)
{
    return config_line_write(out, MAX_CONFIG_BYTES, setting_key(index).text,
                             setting_value(settings, index).text);
}

static void write_new_file(char *out, const PlayerSettings *settings)
{
    text_format(out, MAX_CONFIG_BYTES, "# Carom's settings\nformat = %d\n", SETTINGS_FORMAT);
    for (uint32_t index = 0; index < setting_count(); index++) {
        if (setting_help(index) != NULL) {
            text_append(out, MAX_CONFIG_BYTES, "\n# %s\n", setting_help(index));
        }
        write_setting(out, settings, index);
    }
}

typedef struct ScannedLine {
    uint32_t index; /* of the line's setting, or setting_count() */
    bool is_too_new;
} ScannedLine;

static bool scan_line(void *context, const ConfigEntry *entry, Error *error)
{
    ScannedLine *scanned = context;
    scanned->index = index_of(entry->key);
    scanned->is_too_new = strcmp(entry->key, "format") == 0 && !check_format(entry, error);
    return true;
}

static bool revise_file(char *out, const PlayerSettings *settings, const PlayerSettings *before,
                        const char *path, Error *error)
{
    char *text = file_read_text(path, MAX_CONFIG_BYTES, error);
    if (text == NULL) {
        return false;
    }
    bool is_written[MAX_SETTINGS] = {0};
    bool fits = true;
    int number = 0;
    for (char *rest = text, *line; (line = config_next_line(&rest)) != NULL;) {
        ScannedLine seen = {setting_count()};
        config_line_read(line, path, ++number, scan_line, &seen, error);
        if (seen.is_too_new) {
            free(text);
            return false;
        }
        if (seen.index < setting_count() && differs(settings, before, seen.index)) {
            fits &= is_written[seen.index] = write_setting(out, settings, seen.index);
        } else {
            fits &= text_append(out, MAX_CONFIG_BYTES, "%s\n", line);
        }
    }
    free(text);
    for (uint32_t index = 0; index < setting_count(); index++) {
        if (!is_written[index] && differs(settings, before, index)) {
            fits &= write_setting(out, settings, index);
        }
    }
    return fits || fail(error, "%s would be over the limit of %d bytes", path, MAX_CONFIG_BYTES);
}

bool settings_save(const PlayerSettings *settings, const PlayerSettings *before, const char *path,
                   Error *error)
{
    assert(setting_count() <= MAX_SETTINGS);
    char *text = must_allocate(MAX_CONFIG_BYTES, 1);
    bool is_made = true;
    if (file_exists(path)) {
        is_made = revise_file(text, settings, before, path, error);
    } else {
        write_new_file(text, settings);
    }
    bool is_saved = is_made && file_write_text(path, text, FILE_REPLACE, error);
    free(text);
    return is_saved;
}
