/* Turns the bytes of a text file, saved as UTF-8 or UTF-16, into a UTF-8 string. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns a NUL-terminated copy in UTF-8 with no byte order mark, which the caller frees. UTF-16 is
 * known by its mark or by the zero byte in its first character. Returns NULL if the text has a NUL,
 * or is UTF-16 that is ill-formed or that iconv has no module for. */
char *encoding_to_utf8(const uint8_t *bytes, size_t size);
