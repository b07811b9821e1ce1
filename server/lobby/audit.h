/* Tells the log, and the operator's record, who comes, who goes and what is said. */
#pragma once

#include "base/log.h"
#include "server/lobby/rooms.h"

/* The log's event about a member, with its name, key, address and room. `detail` is one more field,
 * and may be zeros. The message is "ADDRESS (KEY) ... as NAME", and then the detail if that is a
 * `reason` or a `text`. */
void audit_log(const Member *member, const char *event, LogField detail, const char *format, ...)
    PRINTF_LIKE(4);

void audit_join(const Server *server, const Member *member, bool is_back);
void audit_leave(const Server *server, const Member *member, const char *why);
void audit_chat(const Server *server, const Member *member, const char *text);

/* Of someone whom the allow-list keeps out, so that the operator can allow them by name. */
void audit_refusal(const Server *server, const NetJoin *join, const char *name);
