/* Bounded strings, users' text, and error messages. A character is what a reader sees as one, a
 * Unicode grapheme cluster: a letter with its accents, a flag or a joined emoji. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* These four functions truncate as snprintf does, but never inside a code point's UTF-8 bytes. Each
 * returns whether the whole text fitted. */
bool text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
bool text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
bool text_vformat(char *out, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
bool text_copy(char *out, size_t size, const char *text);

typedef enum TextFault { TEXT_OK, TEXT_NOT_UTF8, TEXT_TOO_LONG } TextFault;

/* Copies text from outside without its control and direction characters and its outer spaces.
 * Whatever the fault, `out` holds valid UTF-8 of at most `max_characters`. */
TextFault text_clean(char *out, size_t size, const char *text, size_t max_characters);

/* The same for a text that stays where it is, in a buffer of at most 1,024 bytes. */
void text_clean_in_place(char *text, size_t size, size_t max_characters);

/* Return the byte offset of the character after, or before, the one at `offset`. Neither function
 * goes past an end of the text. */
size_t text_next_character(const char *text, size_t offset);
size_t text_previous_character(const char *text, size_t offset);

/* Cuts the ASCII `characters` off both ends of `text`, in place, and returns the start of what is
 * left. */
char *text_trim(char *text, const char *characters);

/* Read a number as strtoll and strtod do, and return false unless it is the whole text. A real
 * number must be finite, and its decimal mark is a point in every locale. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_real(const char *text, double *value);

/* Reads true or false, yes or no, on or off, 1 or 0, in any letter case. Fails on other text. */
bool text_to_flag(const char *text, bool *value);

/* Why something failed, as a phrase for the user. */
typedef struct Error {
    char text[512];
} Error;

/* Sets the error's text. Returns false, so that a function can `return fail(error, ...)`. */
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2);
