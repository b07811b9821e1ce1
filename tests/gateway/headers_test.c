#include "proto/transport/web/headers.h"

#include "tests/unit/check.h"

Test(headers, a_token_counts_whole_and_unless_it_is_refused)
{
    cr_assert(header_has_token("gzip", "gzip"));
    cr_assert(header_has_token("br , GZip ; q=0.5,zstd", "gzip"));
    cr_assert_not(header_has_token("x-gzip, gzipped", "gzip"));
    cr_assert_not(header_has_token("deflate, gzip;q=0.00", "gzip"));
    cr_assert_not(header_has_token(NULL, "gzip"));
}

Test(headers, the_client_is_the_last_entry_that_is_no_trusted_proxy)
{
    static const char *const cases[][2] = {
        {"192.0.2.7", "192.0.2.7:4000"},
        {"6.6.6.6, 192.0.2.7", "192.0.2.7:4000"},
        {"6.6.6.6,192.0.2.7:999 , 10.1.2.3", "192.0.2.7:4000"},
        {"2001:db8::7", "[2001:db8::7]:4000"},
        {"::ffff:192.0.2.7", "192.0.2.7:4000"},
        {"6.6.6.6, unknown", "10.0.0.1:4000"},
        {"", "10.0.0.1:4000"},
    };
    const NetAddress proxy = net_address_ipv4(0x0A000001, 4000);
    const NetRange proxies[NET_WEB_MAX_TRUSTED_PROXIES] = {{net_address_ipv4(0x0A000000, 0), 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        NetAddress client = proxy;
        header_read_forwarded(cases[i][0], proxies, proxy, &client);
        NetAddressText text = net_address_text(client);
        cr_assert_str_eq(text.text, cases[i][1]);
    }
}
