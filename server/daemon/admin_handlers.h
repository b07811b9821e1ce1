/* The requests that an operator can make, and their answers, as JSON.
 *
 * A request has a `verb`, and perhaps an `operand`, `by`, `seconds`, `reason`, `room`, `limit`,
 * `mode`, `table`, `score_limit` and `players`. An answer has an `error`, a `message` or `rows`. */
#pragma once

#include "server/daemon/admin_request.h"

/* Carries out a request, and returns the answer, which the caller frees. */
json_t *admin_handle_request(Admin *admin, const json_t *request);
