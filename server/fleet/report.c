#include "server/fleet/report.h"

#include "proto/carom/invite.h"

#define CLEAN(array) text_clean_in_place(array, sizeof(array), sizeof(array))

enum { MAX_AGE_S = 366 * 24 * 3600 };

#define LONGEST_TIME_US (INT64_MAX / 4)

bool report_read_state(ByteReader *report, ServerState *state)
{
    ToFront message;
    if (!message_list_read(report, ToFront_fields, &message) ||
        message.which_kind != ToFront_state_tag) {
        return false;
    }
    *state = message.kind.state;
    CLEAN(state->release);
    state->max_players = (uint32_t)min_int(state->max_players, MAX_PLAYERS);
    return state->clock_us >= 0 && state->clock_us < LONGEST_TIME_US && state->claim_us >= 0 &&
           state->claim_us < LONGEST_TIME_US;
}

static bool read_result(ByteReader *report, ResultReport *sent, const ReportListener *listener)
{
    Bytes replay = read_span(report, sent->replay_bytes);
    MatchResult *result = &sent->result;
    CLEAN(sent->room);
    CLEAN(result->mode);
    CLEAN(result->table);
    for (pb_size_t seat = 0; seat < result->seats_count; seat++) {
        CLEAN(result->seats[seat].name);
    }
    sent->age_s = clamp_int(sent->age_s, 0, MAX_AGE_S);
    if (report->failed || (result->winner != NO_SEAT && result->winner >= result->seats_count)) {
        return false;
    }
    listener->result(listener->context, sent, replay);
    return true;
}

static void read_audit(const EventReport *event, const ReportListener *listener)
{
    const AuditReport *sent = &event->kind.audit;
    AuditEntry entry = {(AuditKind)sent->kind, .age_s = clamp_int(event->age_s, 0, MAX_AGE_S)};
    text_clean(entry.name, sizeof entry.name, sent->name, MAX_NAME_CHARACTERS);
    text_clean(entry.room, sizeof entry.room, sent->room, MAX_ROOM_CODE);
    text_clean(entry.text, sizeof entry.text, sent->text, MAX_CHAT_CHARACTERS);
    if (!net_address_parse(sent->address, 0, &entry.address)) {
        entry.address = (NetAddress){0};
    }
    if (sent->kind <= AUDIT_CHAT && net_fingerprint_parse(sent->key, &entry.key)) {
        listener->audit(listener->context, &entry);
    }
}

static void read_sanction(const SanctionReport *sent, const ReportListener *listener)
{
    SanctionRequest request = {sent->kind, .seconds = sent->seconds};
    text_clean(request.name, sizeof request.name, sent->name, MAX_NAME_CHARACTERS);
    text_clean(request.moderator_name, sizeof request.moderator_name, sent->moderator_name,
               MAX_NAME_CHARACTERS);
    if (sent->kind >= SANCTION_MUTE && sent->kind <= SANCTION_BAN &&
        net_fingerprint_parse(sent->key, &request.key) &&
        net_fingerprint_parse(sent->moderator, &request.moderator)) {
        listener->sanction(listener->context, &request);
    }
}

static void read_event(const EventReport *event, const ReportListener *listener,
                       uint64_t *last_event)
{
    if (event->number <= *last_event) {
        return;
    }
    *last_event = event->number;
    if (event->which_kind == EventReport_audit_tag) {
        read_audit(event, listener);
    } else if (event->which_kind == EventReport_sanction_tag) {
        read_sanction(&event->kind.sanction, listener);
    }
}

bool report_read_rest(ByteReader *report, const ReportListener *listener, uint64_t *last_event,
                      Census *census)
{
    bool is_good = true;
    for (ToFront message; is_good && message_list_read(report, ToFront_fields, &message);) {
        if (message.which_kind == ToFront_room_tag) {
            is_good = census_add_room(census, &message.kind.room);
        } else if (message.which_kind == ToFront_member_tag) {
            is_good = census_add_member(census, &message.kind.member);
        } else if (message.which_kind == ToFront_result_tag) {
            is_good = read_result(report, &message.kind.result, listener);
        } else if (message.which_kind == ToFront_event_tag) {
            read_event(&message.kind.event, listener, last_event);
        }
    }
    return is_good && !report->failed;
}
