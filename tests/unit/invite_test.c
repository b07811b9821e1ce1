#include "proto/carom/invite.h"
#include "proto/carom/user_text.h"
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
        {"http://H:9/#pals/" KEY, "carom://h:9/PALS#" KEY},
        {"<http://h:22766/#/" KEY ">", "carom://h#" KEY},
        {"http://h:9/#PALS/", "carom://h:9/PALS"},
        {"http://h:9/?name=A&fbclid=x#/", "carom://h:9"},
        {"h:9/#PALS/" KEY, "carom://h:9/PALS#" KEY},
        {"https://h/games/carom/#PALS", "carom://h/PALS"},
        {"https://cdn:8443/?a=b&udp=h:9#PALS/" KEY, "carom://h:9/PALS#" KEY},
        {"**carom://h/pals#" KEY "**", "carom://h/PALS#" KEY},
        {"_carom://h/pals_", "carom://h/PALS"},
        {"[carom://h:9#" KEY "](carom://h:9#" KEY ")", "carom://h:9#" KEY},
        {"carom://h/pals#" KEY "; hurry", "carom://h/PALS#" KEY},
        {"carom://h/pals%23" KEY, "carom://h/PALS#" KEY},
        {"Come to carom://example.org.", "carom://example.org"},
        {"example.org.", "carom://example.org.:22766"},
        {"carom://example.org.:22766", "carom://example.org.:22766"},
        {"来吧carom://h:9/pals。", "carom://h:9/PALS"},
        {"See https://example.org/rules, then (http://h:9/#PALS/" KEY ")!",
         "carom://h:9/PALS#" KEY},
        {"http://h:9/%23PALS/" KEY "?from=chat", "carom://h:9/PALS#" KEY},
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
        {"ftp://h", "starts with carom://"},
        {"http://h:9/#PALS/abcdef", "invite cut"},
        {"http://[2001:db8::1]:9/#/", "IPv4 only"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Invite invite;
        Error error;
        cr_assert_not(invite_parse(mistakes[i][0], &invite, &error), "%s", mistakes[i][0]);
        assert_contains(error.text, mistakes[i][1]);
    }
}

Test(invite, a_link_leads_a_browser_to_the_page_and_a_native_program_to_the_server)
{
    static const char *const links[][3] = {
        {"carom://h/PALS#" KEY, NULL, "http://h:22766/#PALS/" KEY},
        {"carom://h:9", NULL, "http://h:9/#/"},
        {"carom://h/PALS", "https://h", "https://h/#PALS/"},
        {"carom://h/PALS", "https://h/carom", "https://h/carom/#PALS/"},
        {"carom://h:9#" KEY, "https://cdn/c/index.html", "https://cdn/c/index.html?udp=h:9#/" KEY},
    };
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        Invite invite;
        Error error;
        char page_url[PAGE_URL_SIZE] = "";
        cr_assert(invite_parse(links[i][0], &invite, &error));
        cr_assert(links[i][1] == NULL || page_url_parse(links[i][1], page_url, &error));
        InviteText text = invite_link(&invite, page_url);
        cr_assert_str_eq(text.text, links[i][2]);
        cr_assert(invite_parse(text.text, &invite, &error));
        text = invite_text(&invite);
        cr_assert_str_eq(text.text, links[i][0]);
    }
}

Test(invite, a_page_is_only_a_web_address)
{
    static const char *const wrong[] = {"",
                                        "h",
                                        "javascript:alert(1)",
                                        "https://h/#x",
                                        "https://h/%23x",
                                        "https://h/carom://x",
                                        "https://h/?x",
                                        "https://",
                                        "https://h/\" onclick"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        char page_url[PAGE_URL_SIZE];
        cr_assert_not(page_url_parse(wrong[i], page_url, &(Error){0}), "%s", wrong[i]);
    }
}

Test(invite, a_name_that_shows_nothing_is_no_name)
{
    static const char *const blanks[] = {"\u00A0", "\u200D", "\u3164", "\u2800 \u3000", "\u0301"};
    char name[NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        cr_assert(name_parse(blanks[i], name, &(Error){0}));
        cr_assert_str_empty(name, "%zu", i);
    }
    cr_assert(name_parse("Bob\u00AD", name, &(Error){0}));
    cr_assert_str_eq(name, "Bob");
    cr_assert(name_parse("👩\u200D🚀", name, &(Error){0}));
    cr_assert_str_eq(name, "👩\u200D🚀");
}
