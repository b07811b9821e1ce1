#include "base/clock.h"

#include <time.h>

int64_t clock_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND_US + now.tv_nsec / 1000;
}

void clock_sleep_us(int64_t duration_us)
{
    if (duration_us > 0) {
        struct timespec duration = {duration_us / SECOND_US, duration_us % SECOND_US * 1000};
        nanosleep(&duration, NULL);
    }
}
