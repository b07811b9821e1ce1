/* Durations in microseconds, which is the unit of every clock in the project. */
#pragma once

#include <stdint.h>

#define MS_US INT64_C(1000)
#define SECOND_US INT64_C(1000000)
