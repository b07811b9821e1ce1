#include "base/duration.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name; /* its first letter is what is typed */
    int64_t seconds;
} units[] = {{"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};

enum { SECONDS = sizeof units / sizeof *units - 1 };

bool duration_parse(const char *text, int64_t *seconds)
{
    size_t digits = strspn(text, "0123456789.");
    const char *letter = text + digits + strspn(text + digits, " ");
    size_t unit = 0;
    while (unit < SECONDS && tolower((unsigned char)*letter) != units[unit].name[0]) {
        unit++;
    }
    char number[32];
    double count = 0;
    bool is_read = (*letter == '\0' || (tolower((unsigned char)*letter) == units[unit].name[0] &&
                                        letter[1] == '\0')) &&
                   text_format(number, sizeof number, "%.*s", (int)digits, text) &&
                   text_to_real(number, &count);
    double length = count * (double)units[unit].seconds;
    is_read = is_read && (length == 0 || length >= 1) && length <= 1e10;
    *seconds = is_read ? (int64_t)length : 0;
    return is_read;
}

DurationText duration_text(int64_t seconds)
{
    size_t unit = 0;
    while (seconds % units[unit].seconds != 0) {
        unit++;
    }
    DurationText out;
    long long count = seconds / units[unit].seconds;
    text_format(out.text, sizeof out.text, "%lld %s%s", count, units[unit].name,
                count == 1 ? "" : "s");
    return out;
}
