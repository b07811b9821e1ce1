#include "client/profile/link_option.h"

#include "base/scalar.h"

#include <string.h>

static bool parse_setting(char *setting, NetConditions *conditions, Error *error)
{
    const struct {
        const char *name;
        double *value;
        double most;
    } known[] = {
        {"rtt", &conditions->rtt_ms, 5000},
        {"jitter", &conditions->jitter_ms, 1000},
        {"loss", &conditions->loss_percent, 100},
        {"duplicate", &conditions->duplicate_percent, 100},
        {"kbit", &conditions->kbit, 1000000},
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
    return fail(
        error,
        "expected rtt=MS, jitter=MS, loss=PERCENT, duplicate=PERCENT or kbit=RATE, not \"%s\"",
        setting);
}

bool link_option_parse(const char *text, NetConditions *conditions, Error *error)
{
    *conditions = (NetConditions){0};
    char copy[128];
    if (!text_copy(copy, sizeof copy, text)) {
        return fail(error, "it is too long");
    }
    char *rest = NULL;
    for (char *part = strtok_r(copy, ",", &rest); part != NULL; part = strtok_r(NULL, ",", &rest)) {
        if (!parse_setting(part, conditions, error)) {
            return false;
        }
    }
    return true;
}
