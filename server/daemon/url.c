#include "server/daemon/url.h"

#include <event2/http.h>
#include <string.h>
#include <strings.h>

static bool read_uri(const struct evhttp_uri *uri, Url *url)
{
    const char *scheme = evhttp_uri_get_scheme(uri);
    const char *host = evhttp_uri_get_host(uri);
    const char *path = evhttp_uri_get_path(uri);
    const char *query = evhttp_uri_get_query(uri);
    int port = evhttp_uri_get_port(uri);
    if (scheme == NULL || host == NULL || host[0] == '\0' || port == 0 ||
        evhttp_uri_get_userinfo(uri) != NULL) {
        return false;
    }
    int bracket = host[0] == '[';
    url->is_tls = strcasecmp(scheme, "https") == 0;
    url->port = (uint16_t)(port > 0 ? port : url->is_tls ? 443 : 80);
    return (url->is_tls || strcasecmp(scheme, "http") == 0) &&
           text_format(url->host, sizeof url->host, "%.*s", (int)strlen(host) - 2 * bracket,
                       host + bracket) &&
           text_copy(url->authority, sizeof url->authority, host) &&
           (port < 0 || text_append(url->authority, sizeof url->authority, ":%d", port)) &&
           text_format(url->target, sizeof url->target, "%s%s%s", path[0] != '\0' ? path : "/",
                       query != NULL ? "?" : "", query != NULL ? query : "");
}

bool url_parse(const char *text, Url *url, Error *error)
{
    *url = (Url){0};
    struct evhttp_uri *uri = evhttp_uri_parse(text);
    bool is_read = uri != NULL && read_uri(uri, url);
    if (uri != NULL) {
        evhttp_uri_free(uri);
    }
    return is_read ||
           fail(error, "give an address such as https://example.org/results, with no user name");
}
