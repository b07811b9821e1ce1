#include "base/encoding.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static size_t put_utf8(uint8_t *out, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t extra = (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    out[0] = (uint8_t)(leads[extra] | character >> (6 * extra));
    for (size_t i = 1; i <= extra; i++) {
        out[i] = (uint8_t)(0x80 | (character >> (6 * (extra - i)) & 0x3F));
    }
    return extra + 1;
}

/* Done here because iconv loads UTF-16 from a module, which a bare container lacks. */
static size_t from_utf16(uint8_t *out, const uint8_t *bytes, size_t size, bool big_endian)
{
    size_t used = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t character = unit_at(bytes + i, big_endian);
        uint32_t next = i + 3 < size ? unit_at(bytes + i + 2, big_endian) : 0;
        if ((character & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        used += put_utf8(out + used, character);
    }
    return used;
}

char *encoding_to_utf8(const uint8_t *bytes, size_t size)
{
    uint8_t *text = calloc(2 * size + 4, 1);
    if (text == NULL) {
        return NULL;
    }
    uint32_t first = size >= 2 && size % 2 == 0 ? unit_at(bytes, true) : 0;
    bool big_endian = first == 0xFEFF || (first != 0 && first >> 8 == 0);
    bool little_endian = first == 0xFFFE || (first != 0 && (first & 0xFF) == 0);
    if (big_endian || little_endian) {
        size = from_utf16(text, bytes, size, big_endian);
    } else {
        memcpy(text, bytes, size);
    }
    if (memchr(text, 0, size) != NULL) {
        free(text);
        return NULL;
    }
    if (memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        memmove(text, text + 3, size - 2);
    }
    return (char *)text;
}
