#include "proto/query.h"
#include "tests/unit/check.h"

Test(query, the_largest_reply_is_no_larger_than_a_request)
{
    ServerInfo info = {.cookie = 7, .players = 3, .simulation_id = UINT64_MAX};
    memset(info.version, '9', sizeof info.version - 1);
    for (int i = 0; i < MAX_NAME_CHARACTERS; i++) {
        text_append(info.name, sizeof info.name, "\U0001F3D3");
    }
    uint8_t buffer[QUERY_BYTES];
    ByteWriter reply = BYTE_WRITER(buffer);
    query_write_reply(&info, &reply);
    ServerInfo got;
    cr_assert(!reply.failed && query_read_reply(written_bytes(&reply), &got));
    cr_assert_str_eq(got.name, info.name);
    cr_assert(got.cookie == 7 && got.players == 3 && got.simulation_id == UINT64_MAX);
    for (size_t size = 0; size < reply.size; size++) {
        cr_assert_not(query_read_reply((Bytes){buffer, size}, &got));
    }
}

Test(query, a_request_without_its_padding_is_ignored)
{
    uint8_t buffer[QUERY_BYTES];
    query_write_request(42, &BYTE_WRITER(buffer));
    uint32_t echo = 0;
    cr_assert(query_read_request((Bytes){buffer, QUERY_BYTES}, &echo) && echo == 42);
    cr_assert_not(query_read_request((Bytes){buffer, QUERY_BYTES - 1}, &echo));
}

Test(query, a_cookie_is_for_one_address_and_a_short_time)
{
    CookieKey key = {{1}};
    Address address = {0x0A000001, 5000};
    int64_t now_us = 99 * SECOND_US;
    uint32_t cookie = cookie_make(&key, address, now_us);
    cr_assert(cookie_is_good(&key, address, now_us + 10 * SECOND_US, cookie));
    cr_assert_not(cookie_is_good(&key, address, now_us + 20 * SECOND_US, cookie));
    cr_assert_not(cookie_is_good(&key, (Address){0x0A000002, 5000}, now_us, cookie));
    cr_assert_not(cookie_is_good(&key, (Address){0x0A000001, 5001}, now_us, cookie));
    cr_assert_not(cookie_is_good(&(CookieKey){{2}}, address, now_us, cookie));
}
