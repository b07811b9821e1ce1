#include "proto/transport/web/headers.h"

#include <string.h>
#include <strings.h>

/* Longer than any token or address. */
typedef struct Item {
    char text[64];
} Item;

/* Reads the list's next item without its spaces, and moves past it. One too long comes out empty.
 */
static bool next_item(const char **list, Item *item)
{
    if (*list == NULL || **list == '\0') {
        return false;
    }
    size_t length = 0;
    for (; **list != '\0' && **list != ','; ++*list) {
        if (**list != ' ' && **list != '\t' && length < sizeof item->text) {
            item->text[length++] = **list;
        }
    }
    item->text[length < sizeof item->text ? length : 0] = '\0';
    *list += **list == ',';
    return true;
}

static bool has_no_weight(const char *parameters)
{
    static const char zero[] = ";q=0";
    return strncasecmp(parameters, zero, strlen(zero)) == 0 &&
           strpbrk(parameters, "123456789") == NULL;
}

bool header_has_token(const char *list, const char *token)
{
    for (Item item; next_item(&list, &item);) {
        size_t length = strcspn(item.text, ";");
        if (length == strlen(token) && strncasecmp(item.text, token, length) == 0) {
            return !has_no_weight(item.text + length);
        }
    }
    return false;
}

bool is_trusted_proxy(const NetRange proxies[NET_WEB_MAX_TRUSTED_PROXIES], NetAddress address)
{
    for (const NetRange *proxy = proxies; proxy < proxies + NET_WEB_MAX_TRUSTED_PROXIES; proxy++) {
        if (net_address_is_in(address, proxy->address, proxy->bits)) {
            return true;
        }
    }
    return false;
}

/* A proxy that listens on both families writes an IPv4 client as ::ffff:192.0.2.1. */
static NetAddress without_ipv4_mapping(NetAddress address)
{
    static const NetAddress mapped = {NET_FAMILY_IPV6, {[10] = 0xFF, 0xFF}};
    NetAddress plain = {NET_FAMILY_IPV4};
    memcpy(plain.host, address.host + 12, 4);
    return net_address_is_in(address, mapped, 96) ? plain : address;
}

void header_read_forwarded(const char *list, const NetRange proxies[NET_WEB_MAX_TRUSTED_PROXIES],
                           NetAddress proxy, NetAddress *client)
{
    for (Item item; next_item(&list, &item);) {
        NetAddress address;
        if (!net_address_parse(item.text, 0, &address)) {
            *client = proxy;
        } else if (!is_trusted_proxy(proxies, without_ipv4_mapping(address))) {
            *client = without_ipv4_mapping(address);
        }
    }
    client->port = proxy.port;
}
