/* A text file, read as each of the kinds that there are: a server's config, the game's settings, a
 * password, a key, and the profile's lists. */
#include "client/app/config/settings_file.h"
#include "client/profile/join_options.h"
#include "client/profile/recent.h"
#include "client/profile/score_list.h"
#include "proto/carom/secrets.h"
#include "tests/fuzz/fuzz.h"

#include <unistd.h>

static const char *const names[] = {"known-servers", "recent-servers", "high-scores"};
static char folder[] = "fuzz-config-XXXXXX";
static Path paths[COUNT_OF(names)];

static void remove_folder(void)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        remove(paths[i].text);
    }
    remove(folder);
}

static void write_files(Bytes input)
{
    if (paths[0].text[0] == '\0') {
        must_have(mkdtemp(folder));
        atexit(remove_folder);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        path_join(&paths[i], folder, names[i], &(Error){0});
        remove(paths[i].text);
        FILE *file = must_have(fopen(paths[i].text, "wb"));
        fwrite(input.data, 1, input.size, file);
        fclose(file);
    }
}

/* The server's own table would look names up, so this has a row of each kind. */
static void read_as_options(char *path)
{
    static ConfigTexts texts;
    const Option options[] = {
        {"name", "TEXT", "", .text = &(const char *){0}},
        {"max-players", "N", "", "1000", .integer = &(int64_t){0}, .low = 1, .high = 4000},
        {"drain-seconds", "N", "", .real = &(double){0}, .high = 86400},
        {"agones", .help = "", .flag = &(bool){0}},
        {0},
    };
    texts.size = 0;
    options_read(&(Command){"fuzz", "", {options}, &texts}, 3,
                 (char *[]){"fuzz", "--config", path, NULL}, &(int){0});
}

void fuzz_run(Bytes input)
{
    Error error;
    PlayerSettings settings;
    Profile profile;
    Recent recent;
    write_files(input);
    read_as_options(paths[0].text);
    password_load(paths[0].text, &(Password){0}, &error);
    key_load_or_create(paths[0].text, &(NetKeyPair){0}, &error);
    profile_open(&profile, folder, &error);
    profile_recall_server(&profile, "example.org:22766", &(NetFingerprint){0}, &error);
    recent_load(&profile, &recent, &error);
    score_list_read(&profile, "starlight", &(HighScores){0}, &error);
    profile_close(&profile);
    settings_load(&settings, paths[0].text, &error);
}

void fuzz_write_seeds(void)
{
    seed_keep_text("\xEF\xBB\xBF[a]\r\nname = \"A # b\" ; c\r\nMAX_PLAYERS: 12\n"
                   "drain-seconds=1.5\nagones = yes\n");
    seed_keep_text("format = 1\nname = Zoë\nvolume = 5\nbot = hard\nup-key-1 = Left Shift\n"
                   "up-pad = dpup\nhost-address = 127.0.0.1:1\ntable = orchard\nvsync = off\n");
    write_bytes(&seed, "\xFF\xFEv\0s\0y\0n\0c\0=\0\x3D\xD8\x00\xDE", 18);
    seed_keep();
    seed_keep_file("tests/samples/browser-1/high-scores");
    seed_keep_file("tests/samples/format-1.key");
    seed_keep_file("tests/samples/profile-1/known-servers");
    seed_keep_file("tests/samples/profile-1/recent-servers");
}
