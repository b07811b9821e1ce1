#include "client/online/messages.h"

#include "proto/carom/invite.h"

/* Cleans a text that is in an array, where it is. */
#define CLEAN(array, most_characters) text_clean_in_place(array, sizeof(array), most_characters)

static uint32_t seat_or_none(uint32_t seat)
{
    return seat < MAX_SEATS ? seat : NO_SEAT;
}

static bool receive_welcome(const Welcome *welcome, ClientStatus *status)
{
    Welcome *kept = &status->room;
    if (!welcome->resumed) {
        status->roster = (Roster){0};
        status->result = (MatchResult){0};
        status->lines_heard = 0;
    }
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

static void clean_member(RoomMember *member)
{
    CLEAN(member->name, MAX_NAME_CHARACTERS);
    member->seat = seat_or_none(member->seat);
}

static void receive_roster(const Roster *roster, Roster *kept)
{
    *kept = *roster;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        text_clean(kept->names[seat], sizeof kept->names[seat],
                   seat < roster->names_count ? roster->names[seat] : "", MAX_NAME_CHARACTERS);
    }
    for (pb_size_t i = 0; i < kept->members_count; i++) {
        clean_member(&kept->members[i]);
    }
    clean_member(&kept->own);
    CLEAN(kept->setup.mode, MODE_NAME_SIZE);
    CLEAN(kept->setup.table, TABLE_NAME_SIZE);
}

static void receive_tables(const Tables *page, ClientStatus *status)
{
    status->table_count = (uint32_t)min_int(status->table_count, page->first);
    for (pb_size_t i = 0; i < page->tables_count && status->table_count < MAX_CATALOG_TABLES; i++) {
        TableName *table = &status->tables[status->table_count++];
        *table = page->tables[i];
        CLEAN(table->mode, MODE_NAME_SIZE);
        CLEAN(table->name, TABLE_NAME_SIZE);
        table->seats = (uint32_t)clamp_int(table->seats, 1, MAX_SEATS);
    }
}

/* After a resume, the server repeats a result in case it was missed. */
static void receive_result(const MatchResult *result, ClientStatus *status,
                           const MessageListener *listener)
{
    MatchResult *kept = &status->result;
    if (kept->seats_count > 0 && kept->match_number == result->match_number) {
        return;
    }
    *kept = *result;
    CLEAN(kept->mode, MODE_NAME_SIZE);
    CLEAN(kept->table, TABLE_NAME_SIZE);
    kept->winner = result->winner < result->seats_count ? result->winner : NO_SEAT;
    kept->own_seat = result->own_seat < result->seats_count ? result->own_seat : NO_SEAT;
    for (pb_size_t seat = 0; seat < kept->seats_count; seat++) {
        CLEAN(kept->seats[seat].name, MAX_NAME_CHARACTERS);
    }
    status->result_count++;
    status->is_result_saved = false;
    if (listener->result != NULL) {
        listener->result(listener->context, kept);
    }
}

static void receive_saved(const Saved *saved, ClientStatus *status, const MessageListener *listener)
{
    status->saved = *saved;
    CLEAN(status->saved.match_id, sizeof saved->match_id);
    status->is_result_saved = saved->match_number == status->result.match_number;
    if (listener->saved != NULL) {
        listener->saved(listener->context, status->saved.match_id);
    }
}

/* After a resume, the server repeats the latest lines. A crash can make it forget the last few, so
 * a line is old only if it comes before the roster that ends the repeats. */
static void receive_chat(const Chat *chat, ClientStatus *status, const MessageListener *listener)
{
    if (status->is_catching_up && chat->number != 0 && chat->number <= status->lines_heard) {
        return;
    }
    status->lines_heard = chat->number != 0 ? chat->number : status->lines_heard;
    Chat line = *chat;
    line.seat = seat_or_none(chat->seat);
    CLEAN(line.name, MAX_NAME_CHARACTERS);
    CLEAN(line.text, MAX_CHAT_CHARACTERS);
    if (listener->chat != NULL) {
        listener->chat(listener->context, &line);
    }
}

static void receive_refusal(const char *text, const MessageListener *listener)
{
    Error why;
    text_clean(why.text, sizeof why.text, text, sizeof why.text);
    if (listener->refused != NULL) {
        listener->refused(listener->context, &why);
    }
}

static void receive_listed(const PublicRoom *room, const MessageListener *listener)
{
    PublicRoom listed = *room;
    CLEAN(listed.mode, MODE_NAME_SIZE);
    CLEAN(listed.table, TABLE_NAME_SIZE);
    for (pb_size_t i = 0; i < room->names_count; i++) {
        CLEAN(listed.names[i], MAX_NAME_CHARACTERS);
    }
    if (listener->listed != NULL && room_code_parse(room->code, listed.code, &(Error){0})) {
        listener->listed(listener->context, &listed);
    }
}

bool messages_receive(const ToClient *message, ClientStatus *status,
                      const MessageListener *listener)
{
    switch (message->which_kind) {
    case ToClient_welcome_tag:
        status->is_catching_up = true;
        return receive_welcome(&message->kind.welcome, status);
    case ToClient_tables_tag:
        receive_tables(&message->kind.tables, status);
        break;
    case ToClient_roster_tag:
        status->is_catching_up = false;
        receive_roster(&message->kind.roster, &status->roster);
        break;
    case ToClient_result_tag:
        receive_result(&message->kind.result, status, listener);
        break;
    case ToClient_saved_tag:
        receive_saved(&message->kind.saved, status, listener);
        break;
    case ToClient_chat_tag:
        receive_chat(&message->kind.chat, status, listener);
        break;
    case ToClient_refusal_tag:
        receive_refusal(message->kind.refusal, listener);
        break;
    case ToClient_policy_tag:
        status->policy = message->kind.policy;
        CLEAN(status->policy.motd, MAX_CHAT_CHARACTERS);
        break;
    case ToClient_listed_tag:
        receive_listed(&message->kind.listed, listener);
        break;
    default:
        break;
    }
    return true;
}
