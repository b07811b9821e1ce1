#include "base/files.h"
#include "client/profile/identity.h"
#include "proto/secure/keys.h"
#include "tests/unit/check.h"

#include <stdlib.h>

static const uint8_t secret[NET_KEY_SIZE] = {1, 2, 3, 0xAB, [31] = 0xEF};

static void assert_reads(const char *text)
{
    Error error;
    NetKeyPair key;
    cr_assert(identity_parse(text, &key, &error), "%s: %s", text, error.text);
    cr_assert_arr_eq(key.secret, secret, sizeof secret);
}

static void assert_refused(const char *text, const char *reason)
{
    Error error;
    cr_assert_not(identity_parse(text, &(NetKeyPair){0}, &error), "%s", text);
    assert_contains(error.text, reason);
}

static IdentityCode sample_code(void)
{
    NetKeyPair key = net_key_from_secret(secret);
    return identity_code(&key);
}

Test(identity, a_code_of_format_1_still_reads_and_is_still_what_is_written)
{
    char *text = file_read_text(SOURCE_DIR "/tests/samples/identity-1.txt", 1000, &(Error){0});
    assert_reads(text);
    assert_contains(text, sample_code().text);
    free(text);
}

Test(identity, a_code_reads_as_people_type_and_paste_it)
{
    const char *const gaps[] = {"", "-", "\r\n", "\u00A0", "  "};
    const IdentityCode code = sample_code();
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        char text[300] = "\uFEFFmy code: \u201C";
        for (const char *c = code.text; *c != '\0'; c++) {
            char letter[2] = {(char)(*c >= 'a' && i % 2 == 0 ? *c - 'a' + 'A' : *c)};
            text_append(text, sizeof text, "%s", *c == ' ' ? gaps[i] : letter);
        }
        text_append(text, sizeof text, "\u201D, keep it safe");
        assert_reads(text);
    }
}

Test(identity, a_slip_in_any_digit_is_noticed_and_each_refusal_names_its_cause)
{
    for (size_t i = strlen("carom-id-1"); sample_code().text[i] != '\0'; i++) {
        IdentityCode code = sample_code();
        if (code.text[i] != ' ') {
            code.text[i] = code.text[i] == '7' ? '1' : '7';
            assert_refused(code.text, "has a mistake");
        }
    }
    assert_refused("carom-id-1 0102 03ab", "it has 8 of its 68 digits");
    assert_refused("carom-id-2 0102", "newer version");
    assert_refused("carom://example.org", "starts with carom-id-1");
}
