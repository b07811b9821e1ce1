/* The HTTP headers that the gateway reads itself. libevent reads the request, and wslay the frames.
 */
#include "proto/transport/web/headers.h"
#include "tests/fuzz/fuzz.h"

void fuzz_run(Bytes input)
{
    const NetAddress proxy = net_address_ipv4(0x0A000001, 7);
    const NetRange proxies[NET_WEB_MAX_TRUSTED_PROXIES] = {{proxy, 8}};
    char *text = text_of(input);
    NetAddress client = proxy;
    header_has_token(text, "gzip");
    header_read_forwarded(text, proxies, proxy, &client);
    assert(client.family != NET_FAMILY_NONE && client.port == proxy.port);
    assert(net_address_equal(client, proxy) || !is_trusted_proxy(proxies, client));
    free(text);
}

void fuzz_write_seeds(void)
{
    seed_keep_text("br, gzip;q=0.8, *;q=0");
    seed_keep_text("192.0.2.7:80, [2001:db8::1]:9, ::ffff:10.1.1.1, unknown");
}
