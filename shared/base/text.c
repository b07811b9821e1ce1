#include "base/text.h"

#include "base/memory.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum { MAX_CODE_POINT_BYTES = 4, ILL_FORMED = -1 };

typedef struct CodePoint {
    int32_t value; /* ILL_FORMED for one byte that is not UTF-8 */
    size_t length; /* in bytes */
} CodePoint;

static CodePoint code_point_at(const char *text)
{
    int32_t value = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &value);
    return length > 0 ? (CodePoint){value, (size_t)length} : (CodePoint){ILL_FORMED, 1};
}

/* Removes what truncation left of the text's last code point. */
static void drop_cut_code_point(char *text)
{
    size_t length = strlen(text);
    for (size_t tail = 1; tail <= length && tail < MAX_CODE_POINT_BYTES; tail++) {
        if (utf8proc_utf8class[(uint8_t)text[length - tail]] > (int)tail) {
            text[length - tail] = '\0';
            return;
        }
    }
}

bool text_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    int length = vsnprintf(out, size, format, arguments);
    if (length >= 0 && (size_t)length < size) {
        return true;
    }
    out[size - 1] = '\0';
    drop_cut_code_point(out);
    return false;
}

bool text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool fitted = text_vformat(out, size, format, arguments);
    va_end(arguments);
    return fitted;
}

bool text_append(char *out, size_t size, const char *format, ...)
{
    size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    bool fitted = text_vformat(out + used, size - used, format, arguments);
    va_end(arguments);
    return fitted;
}

bool text_copy(char *out, size_t size, const char *text)
{
    return text_format(out, size, "%s", text);
}

bool text_to_flag(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

bool fail(Error *error, const char *format, ...)
{
    /* The message is made in a copy, because `error->text` may be one of the arguments. */
    Error made;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}

/* Whether a code point is a control or a line separator, or hides or reorders text. Unicode's
 * category of format characters is too wide: emoji and Persian need its joiners. */
static bool is_unwanted(int32_t c)
{
    utf8proc_category_t category = utf8proc_category(c);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || c == 0x061C || c == 0x200B || c == 0x200E ||
           c == 0x200F || (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) ||
           c == 0xFEFF || c == 0x00AD || c == 0x115F || c == 0x1160 || c == 0x3164 || c == 0xFFA0;
}

/* Finds where characters start, when it is given each code point in turn. It starts as zeros. */
typedef struct Segmenter {
    int32_t previous;
    int32_t state;
} Segmenter;

static bool starts_character(Segmenter *segmenter, int32_t code_point)
{
    int32_t previous = segmenter->previous;
    segmenter->previous = code_point;
    return utf8proc_grapheme_break_stateful(previous, code_point, &segmenter->state);
}

TextFault text_clean(char *out, size_t size, const char *text, size_t max_characters)
{
    TextFault fault = TEXT_OK;
    Segmenter segmenter = {0};
    size_t used = 0;
    size_t characters = 0;
    size_t character_start = 0;
    for (CodePoint c; (c = code_point_at(text)).value != '\0'; text += c.length) {
        if (c.value == ILL_FORMED) {
            fault = TEXT_NOT_UTF8;
            continue;
        }
        if (is_unwanted(c.value) ||
            (utf8proc_category(c.value) == UTF8PROC_CATEGORY_ZS && used == 0)) {
            continue;
        }
        if (starts_character(&segmenter, c.value)) {
            characters++;
            character_start = used;
        }
        if (characters <= max_characters && used + c.length < size) {
            memcpy(out + used, text, c.length);
            used += c.length;
        } else if (c.value != ' ') {
            used = character_start;
            fault = TEXT_TOO_LONG;
            break;
        }
    }
    out[used] = '\0';
    text_trim(out, " ");
    return fault;
}

void text_clean_in_place(char *text, size_t size, size_t max_characters)
{
    char raw[1024];
    text_copy(raw, sizeof raw, text);
    text_clean(text, size, raw, max_characters);
}

size_t text_next_character(const char *text, size_t offset)
{
    Segmenter segmenter = {0};
    size_t end = offset;
    for (CodePoint c; (c = code_point_at(text + end)).value != '\0'; end += c.length) {
        if (starts_character(&segmenter, c.value) && end > offset) {
            break;
        }
    }
    return end;
}

size_t text_previous_character(const char *text, size_t offset)
{
    /* Characters can be told apart only from the text's start: flags are pairs in a run. */
    size_t start = 0;
    for (size_t at = 0; at < offset && text[at] != '\0'; at = text_next_character(text, at)) {
        start = at;
    }
    return start;
}

char *text_trim(char *text, const char *characters)
{
    text += strspn(text, characters);
    for (size_t end = strlen(text); end > 0 && strchr(characters, text[end - 1]) != NULL; end--) {
        text[end - 1] = '\0';
    }
    return text;
}

bool text_to_integer(const char *text, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno == 0 && end != text && *end == '\0';
}

bool text_to_real(const char *text, double *value)
{
    /* The process's locale may have a decimal comma: SDL and what it loads call setlocale. */
    locale_t c_locale = must_have(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    locale_t before = uselocale(c_locale);
    char *end = NULL;
    *value = strtod(text, &end);
    uselocale(before);
    freelocale(c_locale);
    return end != text && *end == '\0' && isfinite(*value);
}
