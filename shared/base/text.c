#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The bytes in the character at `text`, or 0 if it is not well-formed UTF-8. */
static size_t decode_utf8(const char *text, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = 0;
    while (length < 5 && (bytes[0] & (0x80U >> length))) {
        length++;
    }
    *character = bytes[0] & (0x7FU >> length);
    if (length == 0) {
        return 1;
    }
    if (length == 1 || length > 4) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *character = *character << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    return *character < least[length] || *character > 0x10FFFF || is_surrogate ? 0 : length;
}

static void drop_cut_character(char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && length - start < 3 && (text[start - 1] & 0xC0) == 0x80) {
        start--;
    }
    uint32_t character = 0;
    if (start > 0 && decode_utf8(text + start - 1, &character) == 0) {
        text[start - 1] = '\0';
    }
}

bool text_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    int length = vsnprintf(out, size, format, arguments);
    if (length >= 0 && (size_t)length < size) {
        return true;
    }
    out[size - 1] = '\0';
    drop_cut_character(out, strlen(out));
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
    /* Through a copy, so that a message can wrap the one that it replaces. */
    Error made;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}

/* Controls, line separators, and whatever is invisible or reorders the text around it. */
static bool is_unwanted(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x061C || c == 0x200B || c == 0x200E ||
           c == 0x200F || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) ||
           c == 0xFEFF;
}

TextFault text_clean(char *out, size_t size, const char *text, size_t max_characters)
{
    TextFault fault = TEXT_OK;
    size_t used = 0;
    size_t characters = 0;
    while (*text != '\0') {
        uint32_t character = 0;
        size_t length = decode_utf8(text, &character);
        if (length == 0) {
            fault = TEXT_NOT_UTF8;
            text++;
            continue;
        }
        bool fits = characters < max_characters && used + length < size;
        if (!is_unwanted(character) && (character != ' ' || (used > 0 && fits))) {
            if (!fits) {
                fault = TEXT_TOO_LONG;
                break;
            }
            memcpy(out + used, text, length);
            used += length;
            characters++;
        }
        text += length;
    }
    out[used] = '\0';
    text_trim(out, " ");
    return fault;
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

size_t text_next_character(const char *text, size_t offset)
{
    while (text[offset] != '\0' && continues_character(text[++offset])) {
    }
    return offset;
}

size_t text_previous_character(const char *text, size_t offset)
{
    while (offset > 0 && continues_character(text[--offset])) {
    }
    return offset;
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
    double sign = *text == '-' ? -1 : 1;
    double digits = 0;
    double divisor = 1;
    bool has_digit = false;
    bool past_point = false;
    for (text += *text == '-'; *text != '\0'; text++) {
        if (*text == '.' && !past_point) {
            past_point = true;
        } else if (*text >= '0' && *text <= '9') {
            digits = digits * 10 + (*text - '0');
            divisor *= past_point ? 10 : 1;
            has_digit = true;
        } else {
            return false;
        }
    }
    *value = sign * digits / divisor;
    return has_digit;
}
