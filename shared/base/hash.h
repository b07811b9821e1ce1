/* The one hash of worlds and tables: XXH3. It finds accidents and is no defence against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Pass the previous result as `seed` to chain several pieces. */
uint64_t hash_bytes(const void *data, size_t size, uint64_t seed);
