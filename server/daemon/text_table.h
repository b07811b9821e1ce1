/* Prints an array of JSON objects as a table, with a column for each field of the first. */
#pragma once

#include <jansson.h>

void text_table_print(json_t *rows);
