#include "proto/transport/net_conditions.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/scalar.h"

static bool parse_setting(char *setting, Weather *weather, Error *error)
{
    const struct {
        const char *name;
        double *value;
        double most;
    } known[] = {
        {"rtt", &weather->rtt_ms, 5000},
        {"jitter", &weather->jitter_ms, 1000},
        {"loss", &weather->loss_percent, 100},
        {"duplicate", &weather->duplicate_percent, 100},
    };
    char *value = strchr(setting, '=');
    if (value != NULL) {
        *value++ = '\0';
    }
    for (size_t i = 0; value != NULL && i < COUNT_OF(known); i++) {
        if (strcmp(text_trim(setting, " "), known[i].name) == 0) {
            double *number = known[i].value;
            return (text_to_real(text_trim(value, " "), number) && *number >= 0 &&
                    *number <= known[i].most) ||
                   fail(error, "%s needs a number from 0 to %g, not \"%s\"", known[i].name,
                        known[i].most, value);
        }
    }
    return fail(error, "expected rtt=MS, jitter=MS, loss=PERCENT or duplicate=PERCENT, not \"%s\"",
                setting);
}

bool weather_parse(const char *text, Weather *weather, Error *error)
{
    *weather = (Weather){0};
    char copy[128];
    if (!text_copy(copy, sizeof copy, text)) {
        return fail(error, "it is too long");
    }
    char *rest = NULL;
    for (char *part = strtok_r(copy, ",", &rest); part != NULL; part = strtok_r(NULL, ",", &rest)) {
        if (!parse_setting(part, weather, error)) {
            return false;
        }
    }
    return true;
}

static bool happens(double percent, uint32_t *random)
{
    return (double)random_between(random, 0, 100) < percent;
}

int weather_copies(const Weather *weather, uint32_t *random)
{
    if (happens(weather->loss_percent, random)) {
        return 0;
    }
    return happens(weather->duplicate_percent, random) ? 2 : 1;
}

int64_t weather_delay_us(const Weather *weather, uint32_t *random)
{
    double ms = weather->rtt_ms / 2 + weather->jitter_ms * (double)random_between(random, -1, 1);
    return max_int((int64_t)(ms * MS_US), 0);
}

void delay_line_put(DelayLine *line, int64_t due_us, Bytes header, Bytes body)
{
    size_t size = header.size + body.size;
    Parcel *parcel = must_allocate(1, sizeof *parcel + size);
    ByteWriter writer = {.data = parcel->data, .capacity = size};
    write_bytes(&writer, header.data, header.size);
    write_bytes(&writer, body.data, body.size);
    parcel->due_us = due_us;
    parcel->size = size;

    Parcel **place = &line->first;
    while (*place != NULL && (*place)->due_us <= due_us) {
        place = &(*place)->next;
    }
    parcel->next = *place;
    *place = parcel;
}

Parcel *delay_line_take(DelayLine *line, int64_t now_us)
{
    Parcel *parcel = line->first;
    if (parcel == NULL || parcel->due_us > now_us) {
        return NULL;
    }
    line->first = parcel->next;
    return parcel;
}

void delay_line_clear(DelayLine *line)
{
    for (Parcel *parcel; (parcel = delay_line_take(line, INT64_MAX)) != NULL;) {
        free(parcel);
    }
}
