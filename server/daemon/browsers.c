#include "server/daemon/browsers.h"

/* WebRTC takes no names, so a browser that came by one is told these addresses. */
static void resolve_public_addresses(const Daemon *daemon, NetAddress *addresses)
{
    static const NetFamily families[NET_WEB_MAX_PUBLIC_ADDRESSES] = {NET_FAMILY_IPV4,
                                                                     NET_FAMILY_IPV6};
    const Invite *public = &daemon->settings.public_invite;
    uint16_t port = public->has_port ? public->port : daemon->config.transport->address.port;
    bool is_found = public->host[0] == '\0';
    for (int i = 0; public->host[0] != '\0' && i < NET_WEB_MAX_PUBLIC_ADDRESSES; i++) {
        is_found |=
            net_address_resolve(public->host, families[i], port, &addresses[i], NULL) == NET_OK;
    }
    if (!is_found) {
        log_warning("%s has no address that this machine can find, so browsers may have to play "
                    "by WebSocket",
                    public->host);
    }
}

bool browsers_open(Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    Path found;
    Path certificate;
    if (settings->web != NULL && !settings->wants_web) {
        return true;
    }
    if (settings->web_dir == NULL && !page_find(&found, "carom-server")) {
        static const char advice[] = "build it with ./run web, or give --web-dir";
        if (settings->web == NULL) {
            log_info("browsers cannot join, since the page is not installed; %s", advice);
        }
        return settings->web == NULL || fail(error, "--web: the page is not installed; %s", advice);
    }
    WebHostDef def = {settings->web_dir != NULL ? settings->web_dir : found.text,
                      .gateway = settings->gateway};
    if (settings_keep_data(settings) &&
        path_join(&certificate, daemon->folder.path.text, "webrtc.pem", error)) {
        def.certificate_path = certificate.text;
    }
    resolve_public_addresses(daemon, def.gateway.public_addresses);
    if (!web_host_open(&daemon->web, &def, &daemon->config, error)) {
        if (settings->web != NULL && !file_exists(def.page_folder)) {
            return fail(error, "--web: %s", error->text);
        }
        log_warning("browsers cannot join: %s", error->text);
        return true;
    }
    text_copy(daemon->config.page_url, sizeof daemon->config.page_url, settings->page_url);
    log_info("browsers can join, on TCP and UDP port %u", daemon->config.transport->address.port);
    return true;
}
