/* The query: one datagram each way, outside any connection, in a format that never changes.
 *
 * The reply is no larger than the request, so it cannot amplify a flood. It carries the cookie that
 * a connect must show. The client's half is net_query_send and net_query_read. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

enum { QUERY_BYTES = 192 };

/* False if the datagram is no request. */
bool query_read_request(Bytes datagram, uint32_t *echo);

void query_send_reply(NetTransport *transport, NetAddress client, const NetServerInfo *info);
