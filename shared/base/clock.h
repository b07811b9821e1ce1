/* The monotonic clock, for programs. The cores are told the time instead. */
#pragma once

#include <stdint.h>

#define MS_US INT64_C(1000)
#define SECOND_US INT64_C(1000000)

int64_t clock_now_us(void);

/* A signal ends it early. */
void clock_sleep_us(int64_t duration_us);
