#include "base/lookalike.h"

#include "base/hash.h"
#include "base/scalar.h"

#include <stdlib.h>
#include <uchar.h>
#include <utf8proc.h>

enum { BRAILLE_BLANK = 0x2800 };

/* Small letters of Cyrillic and Greek, and digits, that in one case or the other look Latin. */
static int32_t as_latin(int32_t c)
{
    static const char32_t others[] = U"авекмнорстухѕіјαβεζηικμνορτυχ01i|";
    static const char latin[] = "abekmhopctyxsljabezhlkmnoptyxolll";
    _Static_assert(COUNT_OF(others) == COUNT_OF(latin), "they are in pairs");
    for (size_t i = 0; i < COUNT_OF(latin); i++) {
        if ((int32_t)others[i] == c) {
            return latin[i];
        }
    }
    return c;
}

uint64_t lookalike_hash(const char *text)
{
    uint8_t *folded = utf8proc_NFKC_Casefold((const uint8_t *)text);
    uint64_t hash = 0;
    bool is_visible = false;
    int32_t c = 0;
    for (const uint8_t *at = folded; at != NULL && *at != '\0';) {
        at += utf8proc_iterate(at, -1, &c);
        utf8proc_category_t category = utf8proc_category(c);
        bool is_blank = c == BRAILLE_BLANK ||
                        (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF);
        if (!is_blank) {
            is_visible |= category < UTF8PROC_CATEGORY_MN || category > UTF8PROC_CATEGORY_ME;
            c = as_latin(c);
            hash = hash_bytes(&c, sizeof c, hash);
        }
    }
    free(folded);
    return is_visible ? hash | 1 : 0;
}
