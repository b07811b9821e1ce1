#include "base/log.h"
#include "client/app/config/settings_file.h"
#include "tests/storage/scratch.h"

static Path path;
static PlayerSettings settings;
static Error error;

static void open_folder(void)
{
    open_scratch();
    log_start("carom", LOG_ERROR);
    path = in_scratch("settings.ini");
}

TestSuite(settings, .init = open_folder, .fini = close_scratch);

static bool load(const char *text)
{
    cr_assert(file_write_text(path.text, text, FILE_REPLACE, &error));
    return settings_load(&settings, path.text, &error);
}

static void assert_file_is(const char *expected)
{
    char *text = file_read_text(path.text, 1 << 16, &error);
    cr_assert_str_eq(text, expected);
    free(text);
}

Test(settings, the_sample_of_format_1_opens_whole)
{
    cr_assert(settings_load(&settings, SOURCE_DIR "/tests/samples/profile-1/settings.ini", &error),
              "%s", error.text);
    PlayerSettings expected = settings_default();
    text_copy(expected.name, sizeof expected.name, "Zoë #1; \"Ж\"");
    text_copy(expected.table, sizeof expected.table, "orchard");
    expected.volume_percent = 65;
    expected.is_fullscreen = expected.reduces_motion = true;
    expected.has_vsync = expected.rumbles = false;
    expected.bot_level = 1;
    expected.host_address = net_address_ipv4(HOST_LOOPBACK, 4000);
    expected.bindings.codes[CONTROL_UP][SLOT_FIRST] = SDL_SCANCODE_SEMICOLON;
    expected.bindings.codes[CONTROL_NUDGE][SLOT_SECOND] = UNBOUND;
    expected.bindings.codes[CONTROL_LEFT_FLIPPER][SLOT_PAD] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER;
    cr_assert_not(settings_differ(&settings, &expected));
}

Test(settings, every_bindable_key_survives_saving_and_loading)
{
    PlayerSettings before = settings_default();
    PlayerSettings after = before;
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        if (binding_is_allowed(SLOT_FIRST, key)) {
            after.bindings.codes[CONTROL_UP][SLOT_FIRST] = key;
            remove(path.text);
            require(settings_save(&after, &before, path.text, &error) &&
                        settings_load(&settings, path.text, &error),
                    "%s", error.text);
            require(settings.bindings.codes[CONTROL_UP][SLOT_FIRST] == key, "key %d", key);
        }
    }
}

Test(settings, a_file_reads_the_same_however_it_was_saved)
{
    cr_assert(load("\xEF\xBB\xBF[Carom]\r\n  Volume=70 \r\nNAME = \"Ada L\"\r\n"
                   "reduce_motion: Yes\r\nup-key-1 = left shift"),
              "%s", error.text);
    cr_assert(settings.volume_percent == 70 && settings.reduces_motion);
    cr_assert_str_eq(settings.name, "Ada L");
    cr_assert_eq(settings.bindings.codes[CONTROL_UP][SLOT_FIRST], SDL_SCANCODE_LSHIFT);
}

Test(settings, a_bad_line_is_reported_and_the_rest_kept)
{
    cr_assert_not(load("vsync = no\nvolume = 101\nwhat\nup-key-1 = Escape\nbot = hard\n"));
    assert_contains(error.text, "line 2: volume needs a whole number from 0 to 100");
    PlayerSettings expected = settings_default();
    expected.has_vsync = false;
    expected.bot_level = 1;
    cr_assert_not(settings_differ(&settings, &expected));
}

Test(settings, the_input_delay_is_0_to_4_ticks)
{
    cr_assert(load("input_delay = 4\n") && settings.input_delay_ticks == 4, "%s", error.text);
    cr_assert_not(load("input-delay = 5\n"));
    assert_contains(error.text, "input-delay needs a whole number from 0 to 4");
    cr_assert_eq(settings.input_delay_ticks, 0);
}

Test(settings, saving_keeps_comments_bad_lines_and_another_windows_change)
{
    load("# mine\nvolume = 10\nwhat\n");
    PlayerSettings before = settings;
    PlayerSettings changed = settings;
    changed.volume_percent = 20;
    changed.rumbles = false;
    load("# mine\nvolume = 10\nwhat\nvsync = off\n");
    cr_assert(settings_save(&changed, &before, path.text, &error));
    assert_file_is("# mine\nvolume = 20\nwhat\nvsync = off\nrumble = false\n");
}

Test(settings, a_file_from_a_newer_release_is_not_written)
{
    cr_assert_not(load("format = 2\nvolume = 10\n"));
    PlayerSettings changed = settings;
    changed.volume_percent = 20;
    cr_assert_not(settings_save(&changed, &settings, path.text, &error));
    assert_contains(error.text, "newer version");
    assert_file_is("format = 2\nvolume = 10\n");
}

Test(settings, a_key_that_is_taken_is_swapped_and_no_control_is_lost)
{
    Bindings bindings = default_bindings;
    bindings_assign(&bindings, CONTROL_UP, SLOT_FIRST, SDL_SCANCODE_S);
    cr_assert_eq(bindings.codes[CONTROL_DOWN][SLOT_FIRST], SDL_SCANCODE_W);
    cr_assert_eq(bindings.codes[CONTROL_PLUNGER][SLOT_FIRST], SDL_SCANCODE_S);
}
