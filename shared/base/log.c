#include "base/log.h"

#include "base/clock.h"
#include "base/scalar.h"
#include "base/token_bucket.h"

#include <jansson.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { KINDS = 251, LINE_SIZE = 1024 };

static const Rate line_rate = {.interval_us = SECOND_US / 10, .burst = 200};
static const Rate event_rate = {.interval_us = SECOND_US / 200, .burst = 4000};

/* The rate limit that all log lines with one format string share. */
typedef struct Kind {
    const char *format;
    TokenBucket allowance;
    uint64_t dropped; /* lines dropped since one of this kind was last written */
} Kind;

static const char *program_name;
static LogLevel least_level = LOG_NOTHING;
static LogFormat line_format;
static bool is_serving;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Kind kinds[KINDS];
static uint64_t lines_dropped;

void log_start(const char *program, LogLevel least)
{
    program_name = program;
    least_level = least;
}

void log_serve(LogFormat format)
{
    line_format = format;
    is_serving = true;
}

uint64_t log_lines_dropped(void)
{
    pthread_mutex_lock(&lock);
    uint64_t count = lines_dropped;
    pthread_mutex_unlock(&lock);
    return count;
}

static Kind *kind_of(const char *format)
{
    size_t slot = (uintptr_t)format % KINDS;
    for (int tries = 0; tries < KINDS && kinds[slot].format != NULL && kinds[slot].format != format;
         tries++) {
        slot = (slot + 1) % KINDS;
    }
    kinds[slot].format = format;
    return &kinds[slot];
}

/* Whether stderr can take a line without blocking. A pipe with any room has enough for a line. */
static bool has_room(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 1;
}

/* Returns whether a line with this format may be written now. `*dropped` is how many lines with the
 * format were dropped since the last one that was written. */
static bool admit(const char *format, Rate rate, uint64_t *dropped)
{
    pthread_mutex_lock(&lock);
    Kind *kind = kind_of(format);
    bool is_admitted = token_bucket_take(&kind->allowance, rate, clock_now_us()) && has_room();
    *dropped = kind->dropped;
    kind->dropped = is_admitted ? 0 : kind->dropped + 1;
    lines_dropped += !is_admitted;
    pthread_mutex_unlock(&lock);
    return is_admitted;
}

static void write_prefix(char *out, size_t size)
{
    if (program_name != NULL) {
        text_format(out, size, "%s:", program_name);
    } else {
        text_copy(out, size, date_text(time(NULL)).text);
    }
}

static void add_text(json_t *json, const char *name, const char *text)
{
    char clean[LINE_SIZE];
    if (text != NULL) {
        text_clean(clean, sizeof clean, text, sizeof clean);
        json_object_set_new(json, name, json_string(clean));
    }
}

static void write_line(const LogEvent *event, const char *message, uint64_t dropped)
{
    static const char *const levels[] = {"info", "warning", "error", ""};
    LogLevel level = event->level;
    char prefix[32];
    write_prefix(prefix, sizeof prefix);
    if (line_format == LOG_AS_JSON) {
        json_t *json =
            json_pack("{ss ss ss so*}", "time", prefix, "level", levels[level], "message", message,
                      "dropped_before", dropped > 0 ? json_integer((json_int_t)dropped) : NULL);
        add_text(json, "event", event->name);
        for (size_t i = 0; i < COUNT_OF(event->fields); i++) {
            add_text(json, event->fields[i].name, event->fields[i].text);
        }
        char *line = json_dumps(json, 0);
        fprintf(stderr, "%s\n", line != NULL ? line : "{}");
        free(line);
        json_decref(json);
        return;
    }
    char note[64] = "";
    if (dropped > 0) {
        text_format(note, sizeof note, " (and %llu like it before)", (unsigned long long)dropped);
    }
    fprintf(stderr, "%s %s%s%s%s\n", prefix, level > LOG_INFO ? levels[level] : "",
            level > LOG_INFO ? ": " : "", message, note);
}

static void write_if_admitted(const LogEvent *event, const char *kind, const char *line)
{
    uint64_t dropped = 0;
    Rate rate = event->name != NULL && !event->can_flood ? event_rate : line_rate;
    if (event->level < least_level || (is_serving && !admit(kind, rate, &dropped))) {
        return;
    }
    char message[LINE_SIZE];
    text_clean(message, sizeof message, line, sizeof message);
    write_line(event, message, dropped);
}

void log_line(LogLevel level, const char *kind, const char *line)
{
    write_if_admitted(&(LogEvent){.level = level}, kind, line);
}

void log_write(LogLevel level, const char *format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    log_line(level, format, line);
}

void log_event(const LogEvent *event, const char *format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    write_if_admitted(event, event->name, line);
}
