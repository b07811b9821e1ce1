#include "base/variables.h"

#include "base/scalar.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

extern char **environ;

static const char prefix[] = "CAROM_";

VariableName variable_name(const char *setting)
{
    VariableName name;
    text_format(name.text, sizeof name.text, "%s%s", prefix, setting);
    for (char *c = name.text; *c != '\0'; c++) {
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    }
    return name;
}

/* Levenshtein's, without regard to case. */
static int64_t edit_distance(const VariableName *a, const VariableName *b)
{
    int64_t row[sizeof b->text];
    size_t length = strlen(b->text);
    for (size_t j = 0; j <= length; j++) {
        row[j] = (int64_t)j;
    }
    for (const char *c = a->text; *c != '\0'; c++) {
        int64_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            int64_t replaced = diagonal + (strncasecmp(c, &b->text[j - 1], 1) != 0);
            diagonal = row[j];
            row[j] = min_int(replaced, min_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

static VariableName nearest_setting(const char *const *settings, const VariableName *given)
{
    VariableName nearest = {"CAROM_CONFIG"};
    for (; *settings != NULL; settings++) {
        VariableName name = variable_name(*settings);
        nearest = edit_distance(given, &name) < edit_distance(given, &nearest) ? name : nearest;
    }
    return nearest;
}

size_t variables_find_unknown(const char *const *settings, Error *warnings, size_t most)
{
    static const char of_other_programs[] = " CAROM_DISCOVER= CAROM_SKIP_INSTALL=";
    size_t count = 0;
    for (char **entry = environ; *entry != NULL && count < most; entry++) {
        VariableName given;
        char listed[sizeof given.text + 2];
        text_format(given.text, sizeof given.text, "%.*s", (int)strcspn(*entry, "="), *entry);
        text_format(listed, sizeof listed, " %s=", given.text);
        if (strncasecmp(given.text, prefix, strlen(prefix)) != 0 ||
            strstr(of_other_programs, listed) != NULL) {
            continue;
        }
        VariableName nearest = nearest_setting(settings, &given);
        if (strcmp(nearest.text, given.text) != 0) {
            fail(&warnings[count++], "%s is no setting, and is ignored; the nearest is %s",
                 given.text, nearest.text);
        }
    }
    return count;
}
