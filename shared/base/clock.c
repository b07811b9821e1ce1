#include "base/clock.h"

#include <time.h>

int64_t clock_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND_US + now.tv_nsec / 1000;
}

int64_t clock_date_s(void)
{
    static int64_t offset_s;
    int64_t now_s = clock_now_us() / SECOND_US;
    if (offset_s == 0) {
        offset_s = time(NULL) - now_s;
    }
    return offset_s + now_s;
}

static DateText format_date(int64_t date_s, bool is_for_a_name)
{
    DateText text;
    time_t date = (time_t)date_s;
    struct tm utc;
    if (gmtime_r(&date, &utc) == NULL ||
        strftime(text.text, sizeof text.text,
                 is_for_a_name ? "%Y%m%d-%H%M%S" : "%Y-%m-%dT%H:%M:%SZ", &utc) == 0) {
        return (DateText){"undated"};
    }
    return text;
}

DateText date_text(int64_t date_s)
{
    return format_date(date_s, false);
}

DateText date_stamp(int64_t date_s)
{
    return format_date(date_s, true);
}

DateText date_for_people(int64_t date_s, bool with_time)
{
    DateText text;
    time_t date = (time_t)date_s;
    struct tm local;
    if (localtime_r(&date, &local) == NULL ||
        strftime(text.text, sizeof text.text, with_time ? "%d %b %Y, %H:%M" : "%d %b %Y", &local) ==
            0) {
        return (DateText){"undated"};
    }
    return text;
}

void clock_sleep_us(int64_t duration_us)
{
    if (duration_us > 0) {
        struct timespec duration = {(time_t)(duration_us / SECOND_US),
                                    (long)(duration_us % SECOND_US * 1000)};
        nanosleep(&duration, NULL);
    }
}
