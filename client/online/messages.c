#include "client/online/messages.h"

#include "proto/carom/invite.h"

static bool receive_welcome(const Welcome *welcome, Welcome *kept)
{
    *kept = *welcome;
    if (!page_url_parse(welcome->page_url, kept->page_url, &(Error){0})) {
        kept->page_url[0] = '\0';
    }
    if (room_code_parse(welcome->room, kept->room, &(Error){0})) {
        return true;
    }
    kept->room[0] = '\0';
    return false;
}

static void receive_roster(const Roster *roster, Roster *kept)
{
    *kept = *roster;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        text_clean(kept->names[seat], sizeof kept->names[seat],
                   seat < roster->names_count ? roster->names[seat] : "", MAX_NAME_CHARACTERS);
    }
}

static void receive_saved(const Saved *saved, ClientStatus *status, const MessageListener *listener)
{
    char match_id[sizeof saved->match_id];
    text_clean(match_id, sizeof match_id, saved->match_id, sizeof match_id);
    status->is_result_saved = true;
    status->saved_match_number = saved->match_number;
    if (listener->saved != NULL) {
        listener->saved(listener->context, match_id);
    }
}

static void receive_chat(const Chat *chat, const MessageListener *listener)
{
    Chat clean = {.seat = chat->seat < MAX_SEATS ? chat->seat : NO_SEAT,
                  .speaker = chat->speaker,
                  .is_own = chat->is_own};
    text_clean(clean.name, sizeof clean.name, chat->name, MAX_NAME_CHARACTERS);
    text_clean(clean.text, sizeof clean.text, chat->text, MAX_CHAT_CHARACTERS);
    if (listener->chat != NULL) {
        listener->chat(listener->context, &clean);
    }
}

static void receive_listed(const PublicRoom *room, const MessageListener *listener)
{
    PublicRoom clean = *room;
    text_clean(clean.mode, sizeof clean.mode, room->mode, sizeof clean.mode);
    text_clean(clean.table, sizeof clean.table, room->table, sizeof clean.table);
    for (pb_size_t i = 0; i < room->names_count; i++) {
        text_clean(clean.names[i], sizeof clean.names[i], room->names[i], MAX_NAME_CHARACTERS);
    }
    if (listener->listed != NULL && room_code_parse(room->code, clean.code, &(Error){0})) {
        listener->listed(listener->context, &clean);
    }
}

bool messages_receive(const ToClient *message, ClientStatus *status,
                      const MessageListener *listener)
{
    if (message->which_kind == ToClient_welcome_tag) {
        return receive_welcome(&message->kind.welcome, &status->room);
    }
    if (message->which_kind == ToClient_roster_tag) {
        receive_roster(&message->kind.roster, &status->roster);
    } else if (message->which_kind == ToClient_saved_tag) {
        receive_saved(&message->kind.saved, status, listener);
    } else if (message->which_kind == ToClient_chat_tag) {
        receive_chat(&message->kind.chat, listener);
    } else if (message->which_kind == ToClient_listed_tag) {
        receive_listed(&message->kind.listed, listener);
    }
    return true;
}
