/* The tables in this folder, compiled by the build. A mode's first one is its default. */
#pragma once

#include "base/bytes.h"

extern const Bytes builtin_tables[];
extern const size_t builtin_table_count;
