/* The one place where the library reads a clock, and only when the program asks it to. */
#include "base/time_units.h"

#include <carom/net.h>

#include <time.h>

int64_t net_clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND_US + now.tv_nsec / 1000;
}
