/* Messages to stderr, one line each. Text from users cannot break a line or reach the terminal as a
 * control sequence. */
#pragma once

#include "base/text.h"

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_NOTHING } LogLevel;

/* Starts the log, which writes nothing until then. Call log_start before any thread starts. Lines
 * begin with `program` or, if that is NULL as for a server, with the time. */
void log_start(const char *program, LogLevel least);

typedef enum LogFormat { LOG_AS_TEXT, LOG_AS_JSON } LogFormat;

/* Makes the log fit for a server; call it after log_start. Lines are written in `format`. A line is
 * dropped if stderr would block, or if lines with its format string come too fast; the next such
 * line that is written says how many were dropped. */
void log_serve(LogFormat format);

/* Returns how many lines have been dropped since log_serve. */
uint64_t log_lines_dropped(void);

/* Writes one line to the log. Any thread may call log_write. */
void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

/* The same for a line that is already formatted. For the rate limit, `kind` stands for its format
 * string. */
void log_line(LogLevel level, const char *kind, const char *line);

/* A field of an event. One whose `text` is NULL is left out. */
typedef struct LogField {
    const char *name;
    const char *text;
} LogField;

/* Something that an operator may search the log for. A JSON line has its name, as `event`, and its
 * fields beside the message; a line of text has only the message. */
typedef struct LogEvent {
    const char *name; /* in static storage */
    LogField fields[8];
    LogLevel level;
    bool can_flood; /* a client can cause it at will, so it has the usual rate limit */
} LogEvent;

/* Each event has a rate limit of its own, which lets a full server's players all come at once. */
void log_event(const LogEvent *event, const char *format, ...) PRINTF_LIKE(2);

#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)
