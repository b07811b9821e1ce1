#include "base/time_units.h"
#include "proto/query.h"
#include "proto/secure/cookie.h"
#include "tests/unit/check.h"

static uint8_t sent[2 * QUERY_BYTES];
static size_t sent_size;

static void keep_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    (void)transport;
    (void)to;
    memcpy(sent, data, size);
    sent_size = size;
}

static const NetTransportOps keeping = {.send_datagram = keep_datagram};
static NetTransport recorder = {&keeping};

Test(query, the_largest_reply_is_no_larger_than_a_request)
{
    NetServerInfo info = {.cookie = 7, .members = 3, .game_id = UINT64_MAX};
    memset(info.version, '9', sizeof info.version - 1);
    memset(info.name, 'n', sizeof info.name - 1);
    query_send_reply(&recorder, (NetAddress){0}, &info);
    NetServerInfo got;
    cr_assert(sent_size <= QUERY_BYTES && net_query_read(sent, sent_size, &got));
    cr_assert_str_eq(got.name, info.name);
    cr_assert(got.cookie == 7 && got.members == 3 && got.game_id == UINT64_MAX);
    for (size_t size = 0; size < sent_size; size++) {
        cr_assert_not(net_query_read(sent, size, &got));
    }
}

Test(query, the_bytes_are_those_of_release_1_0)
{
    static const char request[QUERY_BYTES] = "\xFF\xFF"
                                             "CAROM?\1\2\3\4";
    static const char reply[] = "\xFF\xFF"
                                "CAROM!\1\2\3\4\x97\xA7\xD8\x29\2\0"
                                "\xF6\xD8\xEC\x05\xD5\xAC\x4F\xDA\0\0\x2C\1\0\0\x30\0\0\0\0"
                                "\0051.0.0\5Café";
    net_query_send(&recorder, (NetAddress){0}, 0x04030201);
    cr_assert(sent_size == sizeof request && memcmp(sent, request, sent_size) == 0);
    const NetServerInfo info = {0x04030201,         0x29D8A797,         2,
                                0xDA4FACD505ECD8F6, .max_members = 300, .ticks = 48,
                                .version = "1.0.0", .name = "Café"};
    query_send_reply(&recorder, (NetAddress){0}, &info);
    cr_assert(sent_size == sizeof reply - 1 && memcmp(sent, reply, sent_size) == 0);
}

Test(query, a_request_without_its_padding_is_ignored)
{
    net_query_send(&recorder, (NetAddress){0}, 42);
    uint32_t echo = 0;
    cr_assert(query_read_request((Bytes){sent, sent_size}, &echo) && echo == 42);
    cr_assert_not(query_read_request((Bytes){sent, QUERY_BYTES - 1}, &echo));
}

Test(query, a_cookie_is_for_one_address_and_a_short_time)
{
    CookieKey key = {{1}};
    NetAddress address = net_address_ipv4(0x0A000001, 5000);
    int64_t now_us = 99 * SECOND_US;
    uint32_t cookie = cookie_make(&key, address, now_us);
    cr_assert(cookie_is_good(&key, address, now_us + 10 * SECOND_US, cookie));
    cr_assert_not(cookie_is_good(&key, address, now_us + 20 * SECOND_US, cookie));
    cr_assert_not(cookie_is_good(&key, net_address_ipv4(0x0A000002, 5000), now_us, cookie));
    cr_assert_not(cookie_is_good(&key, net_address_ipv4(0x0A000001, 5001), now_us, cookie));
    cr_assert_not(cookie_is_good(&(CookieKey){{2}}, address, now_us, cookie));
}
