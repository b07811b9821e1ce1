#include "proto/carom/invite.h"
#include "tests/unit/check.h"

#define KEY "abcdefghijklmnopqrstuvwx"

Test(invite, pasted_forms_read_like_the_clean_one)
{
    static const char *const forms[][2] = {
        {"example.org", "carom://example.org"},
        {"Example.ORG:22766", "carom://example.org"},
        {"192.0.2.1:4000", "carom://192.0.2.1:4000"},
        {"carom://h/", "carom://h"},
        {"CAROM://h/pals/", "carom://h/PALS"},
        {" <carom://h:9/pals#" KEY "> \n", "carom://h:9/PALS#" KEY},
        {"\"carom://h/#" KEY "/\"", "carom://h#" KEY},
        {"\u201Ccarom://h/pals/#ABCDEFGHIJKLMNOPQRSTUVWX\u201D\u00A0", "carom://h/PALS#" KEY},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Invite invite;
        Error error;
        cr_assert(invite_parse(forms[i][0], &invite, &error), "%s: %s", forms[i][0], error.text);
        InviteText text = invite_text(&invite);
        cr_assert_str_eq(text.text, forms[i][1]);
    }
}

Test(invite, each_mistake_is_named)
{
    static const char *const mistakes[][2] = {
        {"", "not a host"},
        {"two words", "not a host"},
        {"::1", "IPv4 only"},
        {"carom://[2001:db8::1]:22766", "IPv4 only"},
        {"h:0", "1 to 65535"},
        {"h:65536", "1 to 65535"},
        {"h:", "1 to 65535"},
        {"h/abc", "4 to 12"},
        {"h/thirteenchars", "4 to 12"},
        {"h/../x", "4 to 12"},
        {"h#abcdef", "invite cut"},
        {"https://h", "starts with carom://"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Invite invite;
        Error error;
        cr_assert_not(invite_parse(mistakes[i][0], &invite, &error), "%s", mistakes[i][0]);
        assert_contains(error.text, mistakes[i][1]);
    }
}
