/* What a bad network does to each datagram, reproducibly from the state of a random generator. */
#pragma once

#include <carom/net.h>

/* How many copies of a datagram arrive: 0, 1 or 2. */
int conditions_copies(const NetConditions *conditions, uint32_t *random);

/* One way. */
int64_t conditions_delay_us(const NetConditions *conditions, uint32_t *random);
