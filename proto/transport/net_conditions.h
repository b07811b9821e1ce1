/* A bad network, reproducibly from a seed: what it does to each datagram, and a queue in which
 * datagrams wait out their delay. */
#pragma once

#include "base/bytes.h"
#include "base/text.h"

typedef struct Weather {
    double rtt_ms;
    double jitter_ms;         /* each way, uniform within plus or minus this */
    double loss_percent;      /* each way */
    double duplicate_percent; /* each way */
} Weather;

/* "rtt=MS,jitter=MS,loss=PERCENT,duplicate=PERCENT", in any order, each optional. */
bool weather_parse(const char *text, Weather *weather, Error *error);

/* How many copies of a datagram arrive: 0, 1 or 2. */
int weather_copies(const Weather *weather, uint32_t *random);

/* One way. */
int64_t weather_delay_us(const Weather *weather, uint32_t *random);

typedef struct Parcel {
    struct Parcel *next;
    int64_t due_us;
    size_t size;
    uint8_t data[];
} Parcel;

/* Zero is empty. */
typedef struct DelayLine {
    Parcel *first;
} DelayLine;

/* Copies `header` and then `body` into one parcel. */
void delay_line_put(DelayLine *line, int64_t due_us, Bytes header, Bytes body);

/* The earliest parcel that is due, which the caller frees, or NULL. */
Parcel *delay_line_take(DelayLine *line, int64_t now_us);

void delay_line_clear(DelayLine *line);
