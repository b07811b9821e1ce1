#include "tests/unit/check.h"

#include <carom/net.h>

static NetAddress parsed(const char *text)
{
    NetAddress address;
    cr_assert(net_address_parse(text, 7000, &address), "%s", text);
    return address;
}

Test(address, each_form_is_read_and_written_back)
{
    static const char *const forms[][2] = {{"192.0.2.1", "192.0.2.1:7000"},
                                           {"192.0.2.1:65535", "192.0.2.1:65535"},
                                           {"2001:DB8:0::1", "[2001:db8::1]:7000"},
                                           {"[::1]:0", "[::1]:0"},
                                           {"[::1]", "[::1]:7000"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        cr_assert_str_eq(net_address_text(parsed(forms[i][0])).text, forms[i][1]);
    }
    cr_assert(net_address_equal(parsed("127.0.0.1:9"), net_address_ipv4(0x7F000001, 9)));
}

Test(address, what_is_no_address_is_refused)
{
    static const char *const texts[] = {"",           "host",          "1.2.3",
                                        "1.2.3.4:",   "1.2.3.4:65536", "[::1",
                                        "1.2.3.4:-1", "[::1]7000",     "1.2.3.4:7x"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cr_assert_not(net_address_parse(texts[i], 7000, &(NetAddress){0}), "%s", texts[i]);
    }
}

Test(address, a_network_holds_only_its_own_family_and_prefix)
{
    cr_assert(net_address_is_in(parsed("10.1.127.3"), parsed("10.1.0.0"), 17));
    cr_assert_not(net_address_is_in(parsed("10.1.128.3"), parsed("10.1.0.0"), 17));
    cr_assert_not(net_address_is_in(parsed("::1"), parsed("0.0.0.0"), 0));
    cr_assert(net_address_is_loopback(parsed("::1")) &&
              net_address_is_loopback(parsed("127.9.9.9")));
    cr_assert_not(net_address_is_loopback(parsed("128.0.0.1")));
}

Test(address, enet_names_the_family_that_it_lacks)
{
    NetFailure failure;
    NetEnetDef def = net_enet_server_def(parsed("[::1]:0"));
    cr_assert_null(net_enet_create(&def, &failure));
    cr_assert_eq(failure.error, NET_ERROR_ADDRESS);
    assert_contains(failure.text, "IPv4");
}
