#include "proto/common/failure.h"

#include "base/scalar.h"

#include <stdarg.h>
#include <stdio.h>

const char *net_error_name(NetError error)
{
    static const char names[][20] = {
        [NET_OK] = "ok",
        [NET_ERROR_BAD_DEFINITION] = "bad_definition",
        [NET_ERROR_BAD_ARGUMENT] = "bad_argument",
        [NET_ERROR_OUT_OF_MEMORY] = "out_of_memory",
        [NET_ERROR_STATE_TOO_LARGE] = "state_too_large",
        [NET_ERROR_BAD_STATE] = "bad_state",
        [NET_ERROR_BAD_LEVEL] = "bad_level",
        [NET_ERROR_NOT_DETERMINISTIC] = "not_deterministic",
        [NET_ERROR_ADDRESS] = "address",
        [NET_ERROR_SOCKET] = "socket",
        [NET_ERROR_NOT_CONNECTED] = "not_connected",
        [NET_ERROR_UNREACHABLE] = "unreachable",
        [NET_ERROR_UNTRUSTED] = "untrusted",
        [NET_ERROR_LOST] = "lost",
        [NET_ERROR_PROTOCOL] = "protocol",
        [NET_ERROR_VERSION] = "version",
        [NET_ERROR_PASSWORD] = "password",
        [NET_ERROR_FULL] = "full",
        [NET_ERROR_RATE] = "rate",
        [NET_ERROR_BANNED] = "banned",
        [NET_ERROR_KICKED] = "kicked",
        [NET_ERROR_BAD_REQUEST] = "bad_request",
        [NET_ERROR_NO_ROOM] = "no_room",
        [NET_ERROR_NO_LEVEL] = "no_level",
        [NET_ERROR_REFUSED] = "refused",
        [NET_ERROR_REPLACED] = "replaced",
        [NET_ERROR_TIMEOUT] = "timeout",
        [NET_ERROR_SHUTDOWN] = "shutdown",
        [NET_ERROR_RESTART] = "restart",
    };
    return (size_t)error < COUNT_OF(names) ? names[error] : "unknown";
}

bool failure_set(NetFailure *failure, NetError error, const char *format, ...)
{
    if (failure != NULL) {
        /* Through a copy, so that a text can quote the one that it replaces. */
        NetFailure made = {error};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(made.text, sizeof made.text, format, arguments);
        va_end(arguments);
        *failure = made;
    }
    return false;
}

bool failure_no_memory(NetFailure *failure)
{
    return failure_set(failure, NET_ERROR_OUT_OF_MEMORY, "out of memory");
}

void logger_write(const NetLogger *logger, NetLogLevel level, const char *format, ...)
{
    if (logger->write != NULL) {
        char line[768];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        logger->write(logger->context, level, format, line);
    }
}

bool string_copy(char *out, size_t size, const char *text)
{
    return (size_t)snprintf(out, size, "%s", text != NULL ? text : "") < size;
}
