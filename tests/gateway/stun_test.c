#include "tests/gateway/stun_request.h"
#include "tests/unit/check.h"

static const NetAddress ipv6 = {NET_FAMILY_IPV6, {0x20, 0x01, 0x0D, 0xB8, [15] = 9}, 4000};

static uint8_t request_bytes[MAX_STUN_SIZE];
static uint8_t response_bytes[MAX_STUN_SIZE];
static ByteWriter response;

static Bytes request_from(const char *username)
{
    ByteWriter request = BYTE_WRITER(request_bytes);
    stun_write_request(&request, username);
    stun_seal(&request);
    return written_bytes(&request);
}

static bool is_answered(Bytes request, NetAddress from)
{
    response = BYTE_WRITER(response_bytes);
    return stun_answer(request, from, &response);
}

Test(stun, the_answer_has_the_requests_id_and_the_masked_address)
{
    static const uint8_t mapped[] = {0, 0x20, 0, 8, 0, 1, 0xA1, 0x47, 0xE1, 0x12, 0xA6, 0x43};
    Bytes request = request_from("carom:abcd");
    cr_assert(is_answered(request, net_address_ipv4(0xC0000201, 32853)));
    cr_assert_eq(response.size, 64);
    cr_assert_arr_eq(response.data, ((uint8_t[]){1, 1, 0, 44}), 4);
    cr_assert_arr_eq(response.data + 4, request.data + 4, 16);
    cr_assert_arr_eq(response.data + 20, mapped, sizeof mapped);
}

Test(stun, any_changed_or_missing_byte_gets_no_answer)
{
    Bytes request = request_from("carom:abcd");
    for (size_t i = 0; i < request.size; i++) {
        request_bytes[i] ^= 0x10;
        require(!is_answered(request, ipv6), "byte %zu", i);
        request_bytes[i] ^= 0x10;
        require(!is_answered((Bytes){request.data, i}, ipv6), "%zu bytes", i);
    }
    cr_assert(is_answered(request, ipv6));
    cr_assert_not(is_answered(request_from("other:abcd"), ipv6));
}

Test(stun, a_request_that_is_smaller_than_its_answer_gets_none)
{
    ByteWriter request = BYTE_WRITER(request_bytes);
    stun_write_request(&request, "carom:");
    request.size -= 8; /* its priority */
    stun_seal(&request);
    cr_assert(is_answered(written_bytes(&request), net_address_ipv4(1, 1)));
    cr_assert_leq(response.size, request.size);
    cr_assert_not(is_answered(written_bytes(&request), ipv6));
}
