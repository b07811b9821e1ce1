#include "server/hosting/web_host.h"

#include "base/log.h"
#include "base/scalar.h"
#include "proto/carom/interfaces.h"
#include "server/hosting/reply_source.h"

#include <stdlib.h>
#include <sys/resource.h>

enum {
    DOWNLOADS = 256,         /* at once, beside the WebSockets */
    OTHER_DESCRIPTORS = 512, /* kept for the database, the replays and the admin's HTTP */
    MIN_CONNECTIONS = 16,
};

/* A certificate file is this line and then PEM, whose readers skip such a line. */
static const char certificate_header[] = "carom-certificate 1";

/* Returns the file's text, which the caller frees, or NULL. A damaged file is never overwritten. */
static char *load_or_create_certificate(const char *path, Error *error)
{
    char pem[NET_WEB_CERTIFICATE_SIZE];
    char text[sizeof certificate_header + sizeof pem];
    NetFailure failure;
    if (!file_exists(path)) {
        if (net_web_certificate_generate(pem, &failure) != NET_OK) {
            fail(error, "%s", failure.text);
            return NULL;
        }
        text_format(text, sizeof text, "%s\n%s", certificate_header, pem);
        if (!file_write_text(path, text, FILE_KEEP_EXISTING, error)) {
            log_warning("the certificate for browsers is not kept: %s", error->text);
            return strdup(text);
        }
    }
    return file_read_text(path, 8 * sizeof text, error);
}

/* Raises the process's limit on open files as far as is needed and allowed. */
static uint32_t allow_connections(uint32_t wanted)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t needed = (rlim_t)wanted + OTHER_DESCRIPTORS;
    if (limit.rlim_cur < needed) {
        limit.rlim_cur = needed < limit.rlim_max ? needed : limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    if (limit.rlim_cur >= needed) {
        return wanted;
    }
    uint32_t allowed =
        (uint32_t)max_int((int64_t)limit.rlim_cur - OTHER_DESCRIPTORS, MIN_CONNECTIONS);
    log_warning("the limit on open files allows only %u WebSockets and downloads; raise it to %ju",
                allowed, (uintmax_t)needed);
    return allowed;
}

static NetWebDef describe_gateway(const WebHost *host, const WebHostDef *def,
                                  const ServerConfig *config)
{
    NetWebDef gateway = def->gateway;
    gateway.enet = config->transport;
    gateway.reply_source = reply_source_for;
    gateway.files = host->page.files;
    gateway.file_count = host->page.file_count;
    gateway.version = host->page.version;
    /* All who share an address may connect anew at once, while their old connections linger. */
    gateway.max_peers = (uint32_t)min_int(
        config->max_players + config->max_per_address + SPARE_PEERS, NET_ENET_MAX_PEERS);
    gateway.max_peers_per_host =
        (uint32_t)min_int(2 * config->max_per_address + SPARE_PEERS / 4, NET_ENET_MAX_PEERS);
    gateway.max_tcp_connections = allow_connections(gateway.max_peers + DOWNLOADS);
    if (gateway.bind_ipv6.family == NET_FAMILY_NONE && address_is_any(config->transport->address) &&
        interfaces_have_ipv6()) {
        gateway.bind_ipv6.family = NET_FAMILY_IPV6;
    }
    return gateway;
}

bool web_host_open(WebHost *host, const WebHostDef *def, ServerConfig *config, Error *error)
{
    char *certificate = NULL;
    if (page_load(&host->page, def->page_folder, error) &&
        (def->certificate_path == NULL ||
         (certificate = load_or_create_certificate(def->certificate_path, error)) != NULL)) {
        NetWebDef gateway = describe_gateway(host, def, config);
        NetFailure failure;
        gateway.certificate = certificate;
        host->gateway = net_web_create(&gateway, &failure);
        if (host->gateway == NULL && failure.error == NET_ERROR_BAD_ARGUMENT) {
            fail(error,
                 "%s is damaged, or from a newer version of Carom: delete it to get a new one",
                 def->certificate_path);
        } else if (host->gateway == NULL) {
            fail(error, "%s", failure.text);
        }
    }
    free(certificate);
    if (host->gateway == NULL) {
        web_host_close(host);
        return false;
    }
    config->web_transports[0] = net_web_webrtc(host->gateway);
    config->web_transports[1] = net_web_websocket(host->gateway);
    return true;
}

void web_host_close(WebHost *host)
{
    net_web_destroy(host->gateway);
    page_free(&host->page);
    host->gateway = NULL;
}
