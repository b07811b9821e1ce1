/* Text files as editors really save them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A NUL-terminated copy in UTF-8 with no byte order mark, which the caller frees. UTF-16 is known
 * by its mark or by the zero in its first character. NULL if the bytes are not text. */
char *encoding_to_utf8(const uint8_t *bytes, size_t size);
