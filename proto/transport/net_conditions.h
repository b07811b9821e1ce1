/* What a bad network does to each datagram, reproducibly from the state of a random generator. */
#pragma once

#include <carom/net.h>

/* How many copies of a datagram arrive: 0, 1 or 2. */
int conditions_copies(const NetConditions *conditions, uint32_t *random);

/* One way. */
int64_t conditions_delay_us(const NetConditions *conditions, uint32_t *random);

/* The queue before a link of limited rate. Zeros are an empty one. */
typedef struct Bottleneck {
    int64_t stalled_until_us;
    int64_t free_us; /* when all that waits will have passed */
} Bottleneck;

/* Queues a datagram that comes at `*time_us`, and moves that on to when it has passed. Returns
 * false if the queue has no room for it. `size` counts IP's headers. */
bool bottleneck_pass(Bottleneck *queue, const NetConditions *conditions, size_t size,
                     int64_t *time_us);

void bottleneck_stall(Bottleneck *queue, int64_t now_us, int64_t duration_us);
