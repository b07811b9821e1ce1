#include "client/app/screens/room_words.h"

#include "client/app/screens/layout.h"
#include "game/mode_list.h"

/* The server's entry for the table of the room's setup, or NULL. */
static const TableName *setup_table(const ClientStatus *status)
{
    for (uint32_t i = 0; i < status->table_count; i++) {
        if (strcmp(status->tables[i].name, status->roster.setup.table) == 0) {
            return &status->tables[i];
        }
    }
    return NULL;
}

uint32_t setup_bots(const ClientStatus *status, const Setup *setup, const TableName *table)
{
    const Mode *mode = table != NULL ? mode_find(table->mode) : NULL;
    int64_t people = status->roster.missing_players;
    for (pb_size_t i = 0; i < status->roster.members_count; i++) {
        people += status->roster.members[i].wants_seat;
    }
    return mode == NULL
               ? 0
               : (uint32_t)clamp_int(max_int(setup->bot_count, mode->least_players - people), 0,
                                     max_int(table->seats - people, 0));
}

Phrase describe_game(const Setup *setup)
{
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, "%s on %s", display_name(setup->mode).text,
                display_name(setup->table).text);
    return phrase;
}

static void add_part(Phrase *phrase, const char *part)
{
    text_append(phrase->text, sizeof phrase->text, "%s%s", phrase->text[0] != '\0' ? " · " : "",
                part);
}

Phrase describe_rules(const ClientStatus *status)
{
    const Setup *setup = &status->roster.setup;
    const Mode *mode = mode_find(setup->mode);
    uint32_t bots = setup_bots(status, setup, setup_table(status));
    Phrase phrase = {0};
    char part[48];
    if (setup->score_limit != 0 && mode != NULL && !mode->has_rules) {
        text_format(part, sizeof part, "First to %u", setup->score_limit);
        add_part(&phrase, part);
    }
    text_format(part, sizeof part, "%u %s bot%s", bots, bot_level_name(setup->bot_level),
                bots == 1 ? "" : "s");
    add_part(&phrase, bots > 0 ? part : "No bots");
    return phrase;
}

/* The server is slow to believe that someone is back, but whoever reads this is. */
static bool is_away(const Roster *roster, const RoomMember *member)
{
    return member->is_away && member->id != roster->own.id;
}

Phrase describe_member(const Roster *roster, const RoomMember *member)
{
    bool is_playing = roster->phase == ROOM_COUNTDOWN || roster->phase == ROOM_MATCH;
    Phrase phrase = {0};
    if (member->id == roster->host) {
        add_part(&phrase, "host");
    }
    if (member->is_moderator || member->is_muted) {
        add_part(&phrase, member->is_moderator ? "moderator" : "muted");
    }
    add_part(&phrase, is_away(roster, member)   ? "away"
                      : member->is_typing       ? "typing…"
                      : !member->wants_seat     ? "watching"
                      : member->seat == NO_SEAT ? "in the queue"
                      : is_playing              ? "playing"
                      : member->is_ready        ? "ready"
                                                : "not ready");
    uint32_t votes = 0;
    for (pb_size_t i = 0; i < roster->members_count; i++) {
        votes += roster->members[i].voted_out == member->id;
    }
    if (votes > 0) {
        text_append(phrase.text, sizeof phrase.text, " · %u %s to remove", votes,
                    votes == 1 ? "vote" : "votes");
    }
    return phrase;
}

/* "Ada", "Ada and Ben", or "Ada, Ben and Cy". */
static Phrase list_names(const char *const *names, size_t count)
{
    Phrase list = {0};
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 == count ? " and " : ", ";
        text_append(list.text, sizeof list.text, "%s%s", i > 0 ? joint : "", names[i]);
    }
    return list;
}

static Phrase describe_lobby(const Roster *roster)
{
    const char *awaited[COUNT_OF(roster->members)];
    size_t count = 0;
    bool has_player = false;
    for (const RoomMember *each = roster->members; each < roster->members + roster->members_count;
         each++) {
        has_player |= each->seat != NO_SEAT;
        if (each->seat != NO_SEAT && (!each->is_ready || is_away(roster, each))) {
            awaited[count++] = each->id == roster->own.id ? "you" : each->name;
        }
    }
    Phrase phrase = {"Here it comes"};
    if (roster->missing_players > 0) {
        text_format(phrase.text, sizeof phrase.text, "Waiting for %u %splayer%s to come",
                    roster->missing_players, has_player ? "more " : "",
                    roster->missing_players == 1 ? "" : "s");
        return phrase;
    }
    if (!has_player) {
        return (Phrase){"Nobody has a seat"};
    }
    if (roster->member_count == 1 && count > 0) {
        return (Phrase){"Invite a friend, or get ready to play now"};
    }
    if (count > 0 && (roster->host != 0 || roster->is_reserved)) {
        text_format(phrase.text, sizeof phrase.text, "Waiting for %s",
                    list_names(awaited, count).text);
    }
    return phrase;
}

Phrase describe_wait(const ClientStatus *status)
{
    const Roster *roster = &status->roster;
    if (status->is_finding) {
        return describe_finding(status);
    }
    if (status->phase != NET_PHASE_RUNNING) {
        return status->awaits_restart ? (Phrase){"The server has stopped. Wait here for it"}
                                      : (Phrase){"Reconnecting to the server"};
    }
    if (roster->state == ROOM_LAST_MATCH || roster->state == ROOM_DRAINED) {
        return (Phrase){"The server is about to stop"};
    }
    return status_is_between_matches(status) ? describe_lobby(roster)
                                             : (Phrase){"A match is being played"};
}

Phrase name_pausing(const Roster *roster, bool wants_pause)
{
    const char *names[COUNT_OF(roster->members)];
    size_t count = 0;
    for (const RoomMember *each = roster->members; each < roster->members + roster->members_count;
         each++) {
        if (each->seat != NO_SEAT && each->id != roster->own.id &&
            each->wants_pause == wants_pause) {
            names[count++] = each->name;
        }
    }
    return list_names(names, count);
}

Phrase describe_finding(const ClientStatus *status)
{
    Phrase phrase = {"Wait here: you are moving to another server"};
    if (status->finding.state == FINDING_SERVER) {
        text_format(phrase.text, sizeof phrase.text,
                    "Every server is full. Wait here: you are number %u in the queue",
                    status->finding.place);
    } else if (status->finding.state == FINDING_MOVE) {
        text_copy(phrase.text, sizeof phrase.text,
                  "Wait here: the room moves to a new server when its match is over");
    }
    return phrase;
}
