/* How the library reports: failures with a text, and lines for the program's logger. */
#pragma once

#include <carom/net.h>

/* Fills in the failure, unless it is NULL. Returns false, for `return failure_set(...)`. */
bool failure_set(NetFailure *failure, NetError error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The same for NET_ERROR_OUT_OF_MEMORY. */
bool failure_no_memory(NetFailure *failure);

void logger_write(const NetLogger *logger, NetLogLevel level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Copies a text, with NULL as empty. False if it had to be cut. */
bool string_copy(char *out, size_t size, const char *text);
