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
    return time(NULL);
}

int64_t clock_date_step_s(void)
{
    static int64_t first_boot_us;
    struct timespec date;
    struct timespec uptime; /* which, like the date, goes on while the machine sleeps */
    clock_gettime(CLOCK_REALTIME, &date);
    clock_gettime(CLOCK_BOOTTIME, &uptime);
    int64_t boot_us =
        (date.tv_sec - uptime.tv_sec) * SECOND_US + (date.tv_nsec - uptime.tv_nsec) / 1000;
    if (first_boot_us == 0) {
        first_boot_us = boot_us;
    }
    return (boot_us - first_boot_us) / SECOND_US;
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
