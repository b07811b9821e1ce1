/* Which names a reader could take for each other. */
#pragma once

#include <stdint.h>

/* A hash that is the same for texts which differ only in case, width, spaces, invisible characters
 * or the commonest look-alike letters. It is 0 for a text that shows nothing. */
uint64_t lookalike_hash(const char *text);
