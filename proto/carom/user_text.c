#include "proto/carom/user_text.h"

#include "base/lookalike.h"

bool name_parse(const char *text, char name[NAME_SIZE], Error *error)
{
    switch (text_clean(name, NAME_SIZE, text, MAX_NAME_CHARACTERS)) {
    case TEXT_NOT_UTF8:
        return fail(error, "the name is not valid UTF-8");
    case TEXT_TOO_LONG:
        return fail(error, "a name has at most %d characters", MAX_NAME_CHARACTERS);
    default:
        if (lookalike_hash(name) == 0) {
            name[0] = '\0';
        }
        return true;
    }
}

bool chat_parse(const char *text, char line[CHAT_SIZE], Error *error)
{
    TextFault fault = text_clean(line, CHAT_SIZE, text, MAX_CHAT_CHARACTERS);
    if (fault == TEXT_TOO_LONG) {
        return fail(error, "the line is over the limit of %d characters", MAX_CHAT_CHARACTERS);
    }
    return (fault == TEXT_OK && lookalike_hash(line) != 0) ||
           fail(error, "the line is %s", fault == TEXT_OK ? "empty" : "not valid UTF-8");
}
