/* What a server needs for browsers: the page, a lasting certificate, and the library's gateway. */
#pragma once

#include "server/hosting/page.h"
#include "server/lobby/config.h"

typedef struct WebHostDef {
    const char *page_folder;
    const char *certificate_path; /* made if it is missing; NULL for one that is not kept */
    /* Only its addresses and proxies are read. Without a `bind_ipv6`, a server that listens on all
     * of IPv4 does so on IPv6 too, if the machine has that. */
    NetWebDef gateway;
} WebHostDef;

/* A zeroed WebHost serves nothing, and is safe to close. */
typedef struct WebHost {
    Page page;
    NetWeb *gateway;
} WebHost;

/* Opens the gateway on the port of the config's transport, with the config's limits, and adds the
 * browsers' transports to the config. On failure the config is unchanged. Close the host after the
 * server has been freed, and before its transport is. */
bool web_host_open(WebHost *host, const WebHostDef *def, ServerConfig *config, Error *error);
void web_host_close(WebHost *host);
