#include "base/bytes.h"
#include "base/duration.h"
#include "base/encoding.h"
#include "base/scalar.h"
#include "base/token_bucket.h"
#include "client/profile/link_option.h"
#include "proto/carom/user_text.h"
#include "tests/unit/check.h"

Test(text, a_name_loses_controls_and_direction_marks)
{
    char name[NAME_SIZE];
    Error error;
    cr_assert(name_parse("  Zo\u00EB\n\x1B\xE2\x80\xAE \u0416 %s\xE2\x80\xAC ", name, &error));
    cr_assert_str_eq(name, "Zo\u00EB \u0416 %s");
}

Test(text, a_name_is_counted_in_characters)
{
    char typed[256] = "";
    char name[NAME_SIZE];
    Error error;
    for (int i = 0; i < MAX_NAME_CHARACTERS; i++) {
        text_append(typed, sizeof typed, "\U0001F3D3");
    }
    text_append(typed, sizeof typed, " ");
    cr_assert(name_parse(typed, name, &error));
    text_append(typed, sizeof typed, "x");
    cr_assert_not(name_parse(typed, name, &error));
    assert_contains(error.text, "at most 24");
}

Test(text, ill_formed_utf8_is_refused)
{
    static const char *const bad[] = {"\xC0\xAF",         "\x80", "a\xE2\x82", "\xED\xA0\x80",
                                      "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        char out[16];
        cr_assert_eq(text_clean(out, sizeof out, bad[i], 10), TEXT_NOT_UTF8, "case %zu", i);
    }
}

Test(text, formatting_never_cuts_a_character)
{
    char out[6];
    cr_assert_not(text_copy(out, sizeof out, "\u0416\u0416\u0416"));
    cr_assert_str_eq(out, "\u0416\u0416");
    cr_assert_not(text_copy(out, sizeof out, "ab\U0001F3D3"));
    cr_assert_str_eq(out, "ab");
    cr_assert_not(text_copy(out, sizeof out, "ab\u20ACc"));
    cr_assert_str_eq(out, "ab\u20AC");
}

/* Each of these is one character of several code points. */
static const char *const clusters[] = {
    "e\u0301",                                    /* a letter and its accent */
    "\U0001F1F3\U0001F1FF",                       /* a flag */
    "\U0001F1EF\U0001F1F5",                       /* another flag, straight after it */
    "\U0001F44D\U0001F3FD",                       /* an emoji and its skin tone */
    "\U0001F469\u200D\U0001F469\u200D\U0001F467", /* a family */
    "\u1112\u1161\u11AB",                         /* a Korean syllable */
};

Test(text, the_caret_steps_over_whole_characters)
{
    char text[128] = "";
    for (size_t i = 0; i < COUNT_OF(clusters); i++) {
        text_append(text, sizeof text, "%s", clusters[i]);
    }
    size_t start = 0;
    for (size_t i = 0; i < COUNT_OF(clusters); i++) {
        size_t end = start + strlen(clusters[i]);
        cr_assert_eq(text_next_character(text, start), end, "character %zu", i);
        cr_assert_eq(text_previous_character(text, end), start, "character %zu", i);
        start = end;
    }
    cr_assert_eq(text_next_character(text, start), start);
    cr_assert_eq(text_previous_character(text, 0), 0);
    cr_assert_eq(text_next_character("\xFF\xE2\x82", 0), 1);
}

Test(text, cleaning_keeps_or_drops_a_character_whole)
{
    for (size_t i = 0; i < COUNT_OF(clusters); i++) {
        char two[64];
        char out[64];
        text_format(two, sizeof two, "%s%s", clusters[i], clusters[i]);
        cr_assert_eq(text_clean(out, sizeof out, two, 2), TEXT_OK);
        cr_assert_str_eq(out, two);
        cr_assert_eq(text_clean(out, sizeof out, two, 1), TEXT_TOO_LONG);
        cr_assert_str_eq(out, clusters[i]);
        cr_assert_eq(text_clean(out, strlen(two), two, 2), TEXT_TOO_LONG);
        cr_assert_str_eq(out, clusters[i]);
    }
}

Test(text, an_accent_does_not_jump_over_a_space_beyond_the_limit)
{
    char out[16];
    cr_assert_eq(text_clean(out, sizeof out, "ab \u0301", 2), TEXT_TOO_LONG);
    cr_assert_str_eq(out, "ab");
}

Test(text, a_real_number_is_finite_and_the_whole_text)
{
    static const struct {
        const char *text;
        double value;
    } good[] = {{"2.5", 2.5}, {"-.5", -0.5}, {"7.", 7}, {"010", 10}, {"0.1", 0.1}, {"1e3", 1000}};
    static const char *const bad[] = {"",   "-",   ".",   "1,5",       "1.2.3", "5s",
                                      "5 ", "nan", "inf", "-Infinity", "1e999", "NAN(1)"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        cr_assert(text_to_real(good[i].text, &value) && value == good[i].value, "%s", good[i].text);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_assert_not(text_to_real(bad[i], &value), "%s", bad[i]);
    }
}

Test(text, every_way_of_saving_gives_the_same_text)
{
    static const Bytes files[] = {
        {(const uint8_t *)"a\xF0\x9F\x8F\x93", 5},
        {(const uint8_t *)"\xEF\xBB\xBF\x61\xF0\x9F\x8F\x93", 8},
        {(const uint8_t *)"\xFF\xFE\x61\0\x3C\xD8\xD3\xDF", 8},
        {(const uint8_t *)"\xFE\xFF\0a\xD8\x3C\xDF\xD3", 8},
        {(const uint8_t *)"a\0\x3C\xD8\xD3\xDF", 6},
        {(const uint8_t *)"\0a\xD8\x3C\xDF\xD3", 6},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *text = encoding_to_utf8(files[i].data, files[i].size);
        cr_assert_str_eq(text, "a\U0001F3D3");
        free(text);
    }
    cr_assert_null(encoding_to_utf8((const uint8_t *)"ab\0c", 4));
}

Test(text, an_empty_file_is_an_empty_text)
{
    static const char *const files[] = {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *text = encoding_to_utf8((const uint8_t *)files[i], strlen(files[i]));
        cr_assert_str_eq(text, "");
        free(text);
    }
}

Test(text, utf16_with_half_a_surrogate_pair_or_a_nul_is_refused)
{
    cr_assert_null(encoding_to_utf8((const uint8_t *)"a\0\x3C\xD8z\0", 6));
    cr_assert_null(encoding_to_utf8((const uint8_t *)"a\0\x3C\xD8", 4));
    cr_assert_null(encoding_to_utf8((const uint8_t *)"a\0\0\0z\0", 6));
}

Test(conditions, a_link_is_read_or_its_fault_named)
{
    NetConditions conditions;
    Error error;
    cr_assert(link_option_parse("loss=2.5, rtt=100", &conditions, &error));
    cr_assert(conditions.rtt_ms == 100 && conditions.loss_percent == 2.5 &&
              conditions.jitter_ms == 0);
    cr_assert_not(link_option_parse("loss=101", &conditions, &error));
    assert_contains(error.text, "0 to 100");
    cr_assert_not(link_option_parse("lag=5", &conditions, &error));
    assert_contains(error.text, "rtt=MS");
}

Test(rate, a_burst_is_allowed_and_then_the_steady_rate)
{
    TokenBucket bucket = {0};
    int taken = 0;
    for (int64_t now_us = 1000; now_us <= 1100; now_us++) {
        taken += token_bucket_take(&bucket, (Rate){.interval_us = 10, .burst = 3}, now_us);
    }
    cr_assert_eq(taken, 3 + 10);
}

Test(text, a_duration_is_read_with_any_unit_and_written_in_the_largest_that_fits)
{
    static const struct {
        const char *typed, *written;
    } good[] = {{"90", "90 seconds"}, {"1.5H", "90 minutes"}, {"24 h", "1 day"}, {"0", "0 days"}};
    static const char *const bad[] = {"", "d", "-1d", "0.5", "7days", "1w", "1e3", "999999d"};
    int64_t seconds = 0;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        cr_assert(duration_parse(good[i].typed, &seconds), "%s", good[i].typed);
        cr_assert_str_eq(duration_text(seconds).text, good[i].written);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_assert_not(duration_parse(bad[i], &seconds), "%s", bad[i]);
    }
}
