/* What people type or paste: an invite above all. What is accepted must read back the same. */
#include "proto/carom/invite.h"
#include "client/profile/identity.h"
#include "client/profile/link_option.h"
#include "proto/carom/user_text.h"
#include "tests/fuzz/fuzz.h"

void fuzz_run(Bytes input)
{
    char *text = text_of(input);
    char clean[CHAT_SIZE];
    Invite invite;
    Error error;
    if (invite_parse(text, &invite, &error)) {
        Invite again;
        assert(invite_parse(invite_text(&invite).text, &again, &error));
        assert(strcmp(again.host, invite.host) == 0 && again.port == invite.port &&
               strcmp(again.room, invite.room) == 0 &&
               strcmp(again.fingerprint.text, invite.fingerprint.text) == 0);
    }
    if (name_parse(text, clean, &error) || chat_parse(text, clean, &error)) {
        char again[CHAT_SIZE];
        assert(text_clean(again, sizeof again, clean, MAX_CHAT_CHARACTERS) == TEXT_OK);
        assert(strcmp(again, clean) == 0 && strpbrk(clean, "\n\033") == NULL);
    }
    char page_url[PAGE_URL_SIZE];
    if (page_url_parse(text, page_url, &error)) {
        assert(invite_parse(invite_link(&(Invite){"h", 9}, page_url).text, &invite, &error));
        assert(strcmp(invite.host, "h") == 0 && invite.port == 9);
    }
    identity_parse(text, &(NetKeyPair){0}, &error);
    address_parse_range(text, &(NetRange){0});
    room_code_parse(text, clean, &error);
    net_address_parse(text, 1, &(NetAddress){0});
    link_option_parse(text, &(NetConditions){0}, &error);
    free(text);
}

void fuzz_write_seeds(void)
{
    seed_keep_text(" <carom://example.org:4000/room1#eet4tfspgrig2lqdv4ydowof/> ");
    seed_keep_text("\"192.168.1.20:22766\"");
    seed_keep_text("https://example.org/carom/?a=b&udp=h:9#room1/eet4tfspgrig2lqdv4ydowof");
    seed_keep_text("https://example.org:8443/carom");
    seed_keep_text("2001:db8::/32");
    seed_keep_text("[::1]:1");
    seed_keep_text(identity_code(&(NetKeyPair){0}).text);
    seed_keep_text("rtt=200,jitter=10,loss=5.5,duplicate=1");
    seed_keep_text("Zoë \xE2\x80\xAE Ж\xE2\x80\xAC\xF0\x9F\x8F\x93");
}
