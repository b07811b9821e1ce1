#include "client/profile/recent.h"
#include "client/profile/score_list.h"
#include "client/profile/trust.h"
#include "proto/carom/network.h"
#include "proto/carom/secrets.h"
#include "proto/secure/keys.h"
#include "tests/unit/check.h"

#include <stdio.h>
#include <sys/stat.h>

#define SAMPLES SOURCE_DIR "/tests/samples/"

static char folder[] = "profile-test-XXXXXX";
static Profile profile;
static Error error;

static void open_profile(void)
{
    cr_assert(mkdtemp(folder) != NULL && profile_open(&profile, folder, &error));
}

static Path path_of(const char *name)
{
    Path path;
    cr_assert(path_join(&path, folder, name, &error));
    return path;
}

static void remove_profile(void)
{
    static const char *const names[] = {
        "keys/player-1.key", "keys/player-2.key", "keys", "known-servers",
        "recent-servers",    "high-scores",       "file", ""};
    profile_close(&profile);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        remove(path_of(names[i]).text);
    }
}

TestSuite(profile, .init = open_profile, .fini = remove_profile);

Test(profile, two_clients_are_two_players_and_a_restarted_one_is_the_same)
{
    Profile other = profile;
    NetKeyPair keys[3];
    cr_assert(profile_claim_key(&profile, &keys[0], &error) &&
              profile_claim_key(&other, &keys[1], &error));
    profile_close(&profile);
    cr_assert(profile_claim_key(&profile, &keys[2], &error));
    profile_close(&other);
    cr_assert_not(key_equal(&keys[0].public_key, &keys[1].public_key));
    cr_assert(key_equal(&keys[0].public_key, &keys[2].public_key));
    struct stat status;
    cr_assert(stat(path_of("keys/player-1.key").text, &status) == 0 && (status.st_mode & 077) == 0);
}

Test(profile, a_damaged_key_is_named_and_kept)
{
    Path path = path_of("file");
    cr_assert(file_write_text(path.text, "carom-key 1 abcd\n", FILE_REPLACE, &error));
    cr_assert_not(key_load_or_create(path.text, &(NetKeyPair){0}, &error));
    assert_contains(error.text, path.text);
    char *text = file_read_text(path.text, 100, &error);
    cr_assert_str_eq(text, "carom-key 1 abcd\n");
    free(text);
}

Test(profile, files_of_format_1_still_open)
{
    NetKeyPair key;
    cr_assert(file_exists(SAMPLES "format-1.key") &&
              key_load_or_create(SAMPLES "format-1.key", &key, &error));
    NetFingerprint fingerprint = net_key_fingerprint(&key.public_key);
    cr_assert_str_eq(fingerprint.text, "53oyqpnavfcrle64bi4ola73");
    Profile old;
    cr_assert(profile_open(&old, SAMPLES "profile-1", &error));
    cr_assert(profile_recall_server(&old, "example.org:22766", &fingerprint, &error));
    cr_assert_str_eq(fingerprint.text, "53oyqpnavfcrle64bi4ola73");
}

Test(profile, a_password_file_is_its_one_line)
{
    Path path = path_of("file");
    Password password;
    cr_assert(file_write_text(path.text, "\xEF\xBB\xBFopen sesame \r\n\r\n", FILE_REPLACE, &error));
    cr_assert(password_load(path.text, &password, &error));
    cr_assert_str_eq(password.text, "open sesame");
    cr_assert(file_write_text(path.text, "\n", FILE_REPLACE, &error));
    cr_assert_not(password_load(path.text, &password, &error));
    assert_contains(error.text, "is empty");
}

#define FIRST "aaaaaaaaaaaaaaaaaaaaaaaa"
#define SECOND "bbbbbbbbbbbbbbbbbbbbbbbb"

static Verdict judge(const char *address, const char *offered, bool trust_new_key)
{
    Invite invite;
    KeyQuestion question = {.invite = &invite, .trust_new_key = trust_new_key};
    cr_assert(invite_parse(address, &invite, &error) &&
              net_fingerprint_parse(offered, &question.offered));
    question.address = net_address_ipv4(
        strcmp(invite.host, "localhost") == 0 ? HOST_LOOPBACK : 0xC0000201, invite.port);
    return trust_judge(&profile, &question, &error);
}

Test(profile, a_changed_server_key_is_refused_until_trusted)
{
    cr_assert_eq(judge("example.org", FIRST, false), KEY_TRUSTED);
    cr_assert_eq(judge("example.org:2276", SECOND, false), KEY_TRUSTED);
    cr_assert_eq(judge("example.org", SECOND, false), KEY_CHANGED);
    assert_contains(error.text, "changed from " FIRST " to " SECOND);
    cr_assert_eq(judge("example.org", FIRST, false), KEY_TRUSTED);
    cr_assert_eq(judge("example.org", SECOND, true), KEY_TRUSTED);
    cr_assert_eq(judge("example.org", FIRST, false), KEY_CHANGED);
    cr_assert_eq(judge("example.org:2276", FIRST, false), KEY_CHANGED);
}

Test(profile, an_invite_overrules_memory_and_nothing_overrules_an_invite)
{
    cr_assert_eq(judge("example.org", FIRST, false), KEY_TRUSTED);
    cr_assert_eq(judge("example.org#" SECOND, SECOND, false), KEY_TRUSTED);
    cr_assert_eq(judge("example.org#" SECOND, FIRST, true), KEY_WRONG);
    cr_assert_eq(judge("localhost#" SECOND, FIRST, false), KEY_WRONG);
}

Test(profile, keys_on_loopback_are_not_remembered)
{
    cr_assert_eq(judge("localhost", FIRST, false), KEY_TRUSTED);
    cr_assert_eq(judge("localhost", SECOND, false), KEY_TRUSTED);
}

Test(profile, the_sample_of_recent_servers_opens_whole)
{
    Profile sample;
    Recent recent;
    cr_assert(profile_open(&sample, SAMPLES "profile-1", &error) &&
              recent_load(&sample, &recent, &error));
    cr_assert(recent.count == 2 && recent.servers[1].invite.port == 4000);
    cr_assert_str_eq(recent.servers[0].name, "Café Ж");
    cr_assert_str_eq(recent.servers[0].invite.host, "pong.example.org");
}

Test(profile, recent_servers_come_latest_first_each_once_and_without_room_or_key)
{
    Invite invite = {
        .host = "example.org", .room = "SECRET", .fingerprint = {"eet4tfspgrig2lqdv4ydowof"}};
    for (int i = 0; i < 2 * MAX_RECENT_SERVERS; i++) {
        invite.port = (uint16_t)(1 + i % 21);
        cr_assert(recent_add(&profile, &invite, "A # name", &error));
    }
    cr_assert(recent_add(&profile, &(Invite){.host = "EXAMPLE.org", .port = 18}, "New", &error));
    Recent recent;
    cr_assert(recent_load(&profile, &recent, &error) && recent.count == MAX_RECENT_SERVERS);
    cr_assert(recent.servers[1].invite.port == 19 && recent.servers[2].invite.port == 17);
    cr_assert_str_eq(recent.servers[1].name, "A # name");
    cr_assert_str_empty(recent.servers[1].invite.room);
    cr_assert_str_empty(recent.servers[1].invite.fingerprint.text);
}

Test(profile, a_browsers_scores_are_read_in_order_and_a_new_one_loses_no_line)
{
    char *sample = file_read_text(SAMPLES "browser-1/high-scores", 1000, &error);
    char typed[1000];
    text_format(typed, sizeof typed, "\xEF\xBB\xBF%s\r\nstarlight many 0 Eve\r\n", sample);
    free(sample);
    cr_assert(file_write_text(path_of("high-scores").text, typed, FILE_REPLACE, &error));
    HighScore entry = {.name = "Lin", .score = 100000, .achieved_at = 4102444800};
    HighScores scores;
    cr_assert(score_list_add(&profile, "starlight", &entry, &error), "%s", error.text);
    cr_assert(score_list_read(&profile, "starlight", &scores, &error) && scores.count == 4);
    cr_assert_str_eq(scores.entries[0].name, "Zoë #1; \"Ж\"");
    cr_assert_str_eq(scores.entries[1].name, "Second with that");
    cr_assert_eq(scores.entries[2].achieved_at, entry.achieved_at);
    cr_assert_eq(scores.entries[3].score, 96000);
    char *text = file_read_text(path_of("high-scores").text, 1000, &error);
    assert_contains(text, "\norchard 5150 1798400000 Ada\nstarlight many 0 Eve\n");
    free(text);
}
