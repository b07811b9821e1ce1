/* A game server's report, as its front reads it once the envelope is open. What is accepted is put
 * in a directory, and shown and searched as an operator and a join would. */
#include "server/fleet/report.h"
#include "server/fleet/fleet_moderation.h"
#include "server/fleet/fleet_quick_match.h"
#include "tests/fuzz/fuzz.h"

static void on_result(void *context, const ResultReport *report, Bytes replay)
{
    (void)context;
    assert(replay.size == report->replay_bytes);
    assert(report->result.winner == NO_SEAT || report->result.winner < report->result.seats_count);
}

static void on_audit(void *context, const AuditEntry *entry)
{
    (void)context;
    assert(entry->kind <= AUDIT_CHAT && strpbrk(entry->text, "\n\033") == NULL);
}

static void on_sanction(void *context, const SanctionRequest *request)
{
    (void)context;
    assert(strlen(request->key.text) == NET_FINGERPRINT_LENGTH);
}

static void find_room(void *context, const RoomInfo *room)
{
    assert(room->seats <= MAX_SEATS && directory_find_room(context, room->code).room != NULL);
}

static void find_member(void *context, const MemberInfo *member)
{
    assert(directory_find_member(context, &member->key).room != NULL);
    assert(strpbrk(member->name, "\n\033") == NULL);
}

static void search(Directory *directory)
{
    MatchRequest wanted = {&(Join){0}, &(NetFingerprint){0}, &fuzz_catalog, &(RatingSource){0}, 1};
    fleet_each_room(directory, find_room, directory);
    fleet_each_member(directory, find_member, directory);
    fleet_quick_match_find(directory, &(Bookings){0}, &wanted, false);
    fleet_quick_match_busiest(directory, &wanted);
    fleet_quick_match_gather(directory, &(Bookings){0}, 1);
}

/* Returns how many members the directory has got. */
static uint32_t take_report(Bytes input)
{
    static const ReportListener listener = {NULL, on_result, on_audit, on_sanction};
    Directory directory = {0};
    directory_put(&directory, &(ServerListing){.address.port = 1}, 1);
    GameServer *server = directory.servers;
    ByteReader reader = {input};
    ServerState state;
    Census census = {0};
    if (report_read_state(&reader, &state) &&
        report_read_rest(&reader, &listener, &server->last_event, &census)) {
        census_index(&census, &fuzz_catalog, &(RatingSource){0});
        directory_take_report(&directory, server, &state, &census, 1);
        search(&directory);
    }
    uint32_t members = server->census.member_count;
    census_clear(&census);
    directory_clear(&directory);
    return members;
}

void fuzz_run(Bytes input)
{
    take_report(input);
}

void fuzz_write_seeds(void)
{
#define KEY "abcdefghijklmnopqrstuvwx"
    static const ToFront messages[] = {
        {ToFront_state_tag,
         .kind.state = {.protocol = NET_PROTOCOL_VERSION, .max_players = 9, .has_census = true}},
        {ToFront_room_tag, .kind.room = {"K7QD", false, "pong", "classic", 2, {1, 2}, 1, 1, true}},
        {ToFront_member_tag, .kind.member = {KEY, "Zoë", {4, {192, 0, 2, 1}}, 1, 0, 9, "enet"}},
        {ToFront_event_tag,
         .kind.event = {1, 0, EventReport_audit_tag,
                        .kind.audit = {3, KEY, "Zoë", "192.0.2.1", "K7QD", "Hi"}}},
        {ToFront_event_tag, .kind.event = {2, 0, EventReport_sanction_tag,
                                           .kind.sanction = {SANCTION_BAN, KEY, "Zoë", 9, KEY}}},
        {ToFront_result_tag,
         .kind.result = {.has_result = true, .result.seats_count = 2, .replay_bytes = 2}},
    };
    MessageList report = {0};
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        message_list_add(&report, ToFront_fields, &messages[i]);
    }
    write_bytes(&seed, report.data, report.size);
    write_bytes(&seed, "ab", 2);
    free(report.data);
    assert(take_report(written_bytes(&seed)) == 1);
    seed_keep();
}
