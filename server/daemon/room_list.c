#include "server/daemon/room_list.h"

#include "base/log.h"
#include "proto/carom/invite.h"

#include <string.h>

void room_list_note(RoomList *list, const char *value, int64_t now_us)
{
    ListedRoom *room = list->rooms;
    while (room < list->rooms + list->count && strcmp(room->value, value) != 0) {
        room++;
    }
    if (room == list->rooms + list->count) {
        Error error;
        if (list->count == MAX_LISTED_ROOMS || strlen(value) >= LISTED_VALUE_SIZE) {
            log_warning("there is no space for the allocated room \"%s\"", value);
            return;
        }
        list->count++;
        *room = (ListedRoom){.listed_us = now_us};
        text_copy(room->value, sizeof room->value, value);
        char code[LISTED_VALUE_SIZE];
        text_format(code, sizeof code, "%.*s", (int)strcspn(value, "."), value);
        if (!room_code_parse(code, room->code, &error)) {
            log_warning("the allocated room \"%s\" is given back: %s", value, error.text);
            room->code[0] = '\0';
            room->is_over = true;
        }
    }
    room->is_seen = true;
}

void room_list_sweep(RoomList *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->rooms[i].is_seen) {
            list->rooms[kept] = list->rooms[i];
            list->rooms[kept++].is_seen = false;
        }
    }
    list->count = kept;
}

bool room_list_allows(const RoomList *list, const char *code)
{
    for (const ListedRoom *room = list->rooms; room < list->rooms + list->count; room++) {
        if (!room->is_over && strcmp(room->code, code) == 0) {
            return true;
        }
    }
    return false;
}
