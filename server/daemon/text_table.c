#include "server/daemon/text_table.h"

#include "base/scalar.h"
#include "base/text.h"

/* Formats a JSON value as a table's cell: a list as its items with commas between, and null as a
 * dash. */
static void format_cell(const json_t *value, char *out, size_t size)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    out[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        const char *word =
            json_is_boolean(item) ? (json_is_true(item) ? "yes" : "no") : json_string_value(item);
        text_append(out, size, "%s", i > 0 ? ", " : "");
        if (json_is_integer(item)) {
            text_append(out, size, "%lld", (long long)json_integer_value(item));
        } else {
            text_append(out, size, "%s", word != NULL && word[0] != '\0' ? word : "-");
        }
    }
}

static int width_of(const char *text)
{
    int width = 0;
    for (size_t at = 0; text[at] != '\0'; at = text_next_character(text, at)) {
        width++;
    }
    return width;
}

/* Prints one row of the table, or the heading if `row` is NULL. */
static void print_row(json_t *rows, const json_t *row, const int *widths)
{
    char cell[1024];
    const char *key = NULL;
    const json_t *ignored = NULL;
    size_t left = json_object_size(json_array_get(rows, 0));
    json_object_foreach(json_array_get(rows, 0), key, ignored)
    {
        format_cell(json_object_get(row, key), cell, sizeof cell);
        left--;
        const char *text = row != NULL ? cell : key;
        printf("%s%*s%s", text, left > 0 ? *widths++ - width_of(text) + 2 : 0, "",
               left > 0 ? "" : "\n");
    }
}

void text_table_print(json_t *rows)
{
    enum { MAX_COLUMNS = 16 };
    int widths[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char cell[1024];
        const char *key = NULL;
        const json_t *value = NULL;
        size_t column = 0;
        json_object_foreach(json_array_get(rows, i), key, value)
        {
            format_cell(value, cell, sizeof cell);
            widths[column] = (int)max_int(widths[column], max_int(width_of(key), width_of(cell)));
            column += column + 1 < MAX_COLUMNS;
        }
    }
    print_row(rows, NULL, widths);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print_row(rows, json_array_get(rows, i), widths);
    }
}
