/* XXH3, compiled in, so that the library links against nothing. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t phys_hash(const void *bytes, size_t size, uint64_t seed);
