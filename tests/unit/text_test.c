#include "base/encoding.h"
#include "base/token_bucket.h"
#include "proto/carom/invite.h"
#include "proto/transport/net_conditions.h"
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
}

Test(text, every_way_of_saving_gives_the_same_text)
{
    static const Bytes files[] = {
        {(const uint8_t *)"a\xF0\x9F\x8F\x93", 5},
        {(const uint8_t *)"\xEF\xBB\xBF\x61\xF0\x9F\x8F\x93", 8},
        {(const uint8_t *)"\xFF\xFE\x61\0\x3C\xD8\xD3\xDF", 8},
        {(const uint8_t *)"\xFE\xFF\0a\xD8\x3C\xDF\xD3", 8},
        {(const uint8_t *)"a\0\x3C\xD8\xD3\xDF", 6},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *text = encoding_to_utf8(files[i].data, files[i].size);
        cr_assert_str_eq(text, "a\U0001F3D3");
        free(text);
    }
    cr_assert_null(encoding_to_utf8((const uint8_t *)"ab\0c", 4));
}

Test(weather, a_link_is_read_or_its_fault_named)
{
    Weather weather;
    Error error;
    cr_assert(weather_parse("loss=2.5, rtt=100", &weather, &error));
    cr_assert(weather.rtt_ms == 100 && weather.loss_percent == 2.5 && weather.jitter_ms == 0);
    cr_assert_not(weather_parse("loss=101", &weather, &error));
    assert_contains(error.text, "0 to 100");
    cr_assert_not(weather_parse("lag=5", &weather, &error));
    assert_contains(error.text, "rtt=MS");
}

Test(rate, a_burst_is_allowed_and_then_the_steady_rate)
{
    TokenBucket allowance = {0};
    int taken = 0;
    for (int64_t now_us = 1000; now_us <= 1100; now_us++) {
        taken += token_bucket_take(&allowance, (Rate){.interval_us = 10, .burst = 3}, now_us);
    }
    cr_assert_eq(taken, 3 + 10);
}
