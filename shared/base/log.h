/* Messages to stderr, one line each. Text from users cannot break a line or reach the terminal as a
 * control sequence. */
#pragma once

#include "base/text.h"

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_NOTHING } LogLevel;

/* Lines start with the program's name or, if that is NULL as for a server, with the time. Call it
 * before any thread starts. Until then nothing is written. */
void log_start(const char *program, LogLevel least);

typedef enum LogFormat { LOG_AS_TEXT, LOG_AS_JSON } LogFormat;

/* For a server, after log_start: lines also have this format, never wait for their reader, and are
 * limited in rate, each kind by itself. A line says how many of its kind were left out. */
void log_serve(LogFormat format);

/* How many were. */
uint64_t log_lines_dropped(void);

/* Any thread may call it. */
void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)
