#include "base/log.h"

#include <stdio.h>
#include <time.h>

static const char *program_name;
static LogLevel least_level = LOG_NOTHING;

void log_start(const char *program, LogLevel least)
{
    program_name = program;
    least_level = least;
}

static void write_prefix(char *out, size_t size)
{
    if (program_name != NULL) {
        text_format(out, size, "%s:", program_name);
        return;
    }
    time_t now = time(NULL);
    struct tm utc;
    if (gmtime_r(&now, &utc) == NULL || strftime(out, size, "%Y-%m-%dT%H:%M:%SZ", &utc) == 0) {
        text_copy(out, size, "-");
    }
}

void log_write(LogLevel level, const char *format, ...)
{
    static const char *const labels[] = {"", "warning: ", "error: ", ""};
    if (level < least_level) {
        return;
    }
    char raw[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(raw, sizeof raw, format, arguments);
    va_end(arguments);

    char line[sizeof raw];
    char prefix[32];
    text_clean(line, sizeof line, raw, sizeof line);
    write_prefix(prefix, sizeof prefix);
    fprintf(stderr, "%s %s%s\n", prefix, labels[level], line);
}
