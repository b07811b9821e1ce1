/* The values of the HTTP headers that the gateway acts on. */
#pragma once

#include <carom/net_web.h>

/* Whether a list such as "keep-alive, Upgrade" or "br, gzip;q=0.8" has the token, and not with a
 * weight of 0. The list may be NULL. */
bool header_has_token(const char *list, const char *token);

bool is_trusted_proxy(const NetRange proxies[NET_WEB_MAX_TRUSTED_PROXIES], NetAddress address);

/* Reads one X-Forwarded-For of a request that came from a trusted `proxy`; call it for each in
 * turn. A client can put anything at the list's start, so `client` becomes the last entry that is
 * not a trusted proxy, or `proxy` if that entry is no address. It gets the proxy's port. */
void header_read_forwarded(const char *list, const NetRange proxies[NET_WEB_MAX_TRUSTED_PROXIES],
                           NetAddress proxy, NetAddress *client);
