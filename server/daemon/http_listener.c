#include "server/daemon/http_listener.h"

#include "base/files.h"

#include <netinet/in.h>
#include <string.h>

struct evconnlistener *http_listen(struct event_base *base, NetAddress *address, Error *error)
{
    struct sockaddr_in bound = {.sin_family = AF_INET, .sin_port = htons(address->port)};
    memcpy(&bound.sin_addr, address->host, sizeof bound.sin_addr);
    socklen_t size = sizeof bound;
    struct evconnlistener *listener = evconnlistener_new_bind(
        base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE, -1,
        (struct sockaddr *)&bound, sizeof bound);
    if (listener == NULL) {
        fail_on(error, "open TCP", net_address_text(*address).text);
        return NULL;
    }
    getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&bound, &size);
    address->port = ntohs(bound.sin_port);
    return listener;
}
