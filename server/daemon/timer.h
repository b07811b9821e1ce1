/* Sets one of libevent's timers. */
#pragma once

#include "base/time_units.h"

#include <event2/event.h>

static inline void timer_fire_after(struct event *timer, int64_t delay_us)
{
    struct timeval delay = {delay_us / SECOND_US, delay_us % SECOND_US};
    evtimer_add(timer, &delay);
}
