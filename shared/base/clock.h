/* The clocks, for programs. The cores are told the time instead. docs/architecture.md says which
 * clock each thing uses. */
#pragma once

#include "base/time_units.h"

#include <stdbool.h>
#include <stdint.h>

/* Monotonic. It stands still while the machine sleeps. */
int64_t clock_now_us(void);

/* The machine's date as Unix time, which may be wrong and may be set at any moment. */
int64_t clock_date_s(void);

/* By how much the date has been set forward since the first call. Make that call before any thread
 * starts. */
int64_t clock_date_step_s(void);

typedef struct DateText {
    char text[24];
} DateText;

/* In UTC: as "2026-12-25T10:00:00Z", and as "20261225-100000" for a file's name. */
DateText date_text(int64_t date_s);
DateText date_stamp(int64_t date_s);

/* In local time, as "25 Dec 2026", and perhaps with ", 10:00". */
DateText date_for_people(int64_t date_s, bool with_time);

/* A signal ends it early. */
void clock_sleep_us(int64_t duration_us);
