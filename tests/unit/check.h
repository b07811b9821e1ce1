/* Criterion, and the few helpers that many tests want. */
#pragma once

#include "base/scalar.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define assert_contains(text, part)                                                                \
    cr_assert(strstr(text, part) != NULL, "\"%s\" lacks \"%s\"", text, part)

#define assert_near(value, expected, tolerance)                                                    \
    cr_assert(fabs((double)(value) - (double)(expected)) <= (double)(tolerance),                   \
              "%s is %.9g, not %.9g", #value, (double)(value), (double)(expected))

/* For a loop of many turns: Criterion's own assertions each send a message to its runner. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail(__VA_ARGS__);                                                           \
        }                                                                                          \
    } while (0)

/* The last argument of a long test whose code is also run by shorter tests or by the soak. It is
 * left out under sanitizers, which would make it several times as long. */
#ifdef IS_INSTRUMENTED
#define LONG_TEST .disabled = true
#else
#define LONG_TEST .disabled = false
#endif
