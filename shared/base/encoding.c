#include "base/encoding.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Returns iconv's name for the bytes' kind of UTF-16, or NULL if they are not UTF-16. */
static const char *utf16_name(const uint8_t *bytes, size_t size)
{
    int first = size >= 2 && size % 2 == 0 ? bytes[0] << 8 | bytes[1] : 0;
    if (first == 0xFEFF || (first != 0 && bytes[0] == 0)) {
        return "UTF-16BE";
    }
    return first == 0xFFFE || (first != 0 && bytes[1] == 0) ? "UTF-16LE" : NULL;
}

/* `*size` is the size of `bytes` on entry, and that of the UTF-8 in `out` on return. */
static bool convert(const char *encoding, const uint8_t *bytes, size_t *size, char *out,
                    size_t room)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *end = out;
    bool is_converted = iconv(converter, &(char *){(char *)bytes}, size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    *size = (size_t)(end - out);
    return is_converted;
}

char *encoding_to_utf8(const uint8_t *bytes, size_t size)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t room = 2 * size;
    char *text = calloc(room + 1, 1);
    if (text == NULL) {
        return NULL;
    }
    const char *utf16 = utf16_name(bytes, size);
    if (utf16 == NULL) {
        memcpy(text, bytes, size);
    }
    if ((utf16 != NULL && !convert(utf16, bytes, &size, text, room)) || strlen(text) != size) {
        free(text);
        return NULL;
    }
    size_t mark = strlen(byte_order_mark);
    if (strncmp(text, byte_order_mark, mark) == 0) {
        memmove(text, text + mark, size - mark + 1);
    }
    return text;
}
