/* Votes to remove, moderators, the chat's rules, the allow-list, and changes while the server runs.
 */
#include "tests/sim/room_fixture.h"

#include "server/lobby/moderation.h"

static struct {
    NetFingerprint muted, allowed;
    SanctionRequest sanction;
    AuditEntry entries[16];
    uint32_t entry_count;
} heard;

static bool may_chat(void *context, const NetFingerprint *key, NetAddress address, Error *error)
{
    (void)context;
    (void)address;
    return strcmp(key->text, heard.muted.text) != 0 || fail(error, "you are muted");
}

static bool is_allowed(void *context, const NetFingerprint *key, NetAddress address)
{
    (void)context;
    (void)address;
    return strcmp(key->text, heard.allowed.text) == 0;
}

static void take_sanction(void *context, const SanctionRequest *request)
{
    (void)context;
    heard.sanction = *request;
}

static void take_entry(void *context, const AuditEntry *entry)
{
    (void)context;
    heard.entries[heard.entry_count++ % COUNT_OF(heard.entries)] = *entry;
}

static void open_community(void)
{
    open_sim_for_rooms();
    sim->config.storage.audit = take_entry;
    sim->config.access =
        (AccessPolicy){.is_allowed = is_allowed, .may_chat = may_chat, .sanction = take_sanction};
}

TestSuite(community, .init = open_community, .fini = close_sim);

static void reconfigure(bool has_new_tables)
{
    server_reconfigure(sim->server, &sim->config.live, has_new_tables);
    sim_run(sim, 0.5);
}

static void say(const Player *player, const char *text)
{
    cr_assert(client_say(player->client, text, &(Error){0}));
    sim_run(sim, 0.3);
}

static Player *watch(const char *name)
{
    return arrive(add_spectator(&good_link), name);
}

static const char *await_end(const Player *player, double most_seconds)
{
    run_until(player->client != NULL && status_of(player)->phase == NET_PHASE_ENDED, most_seconds);
    return status_of(player)->error.text;
}

Test(community, a_majority_of_the_others_removes_a_spectator_who_cannot_come_back)
{
    Player *ada = quick_match("Ada");
    Player *pest = watch("Pest");
    assert_refused(ada, COMMAND(vote_out, id_of(pest)), "takes two people");
    Player *ben = quick_match("Ben");
    watch("Cy");
    assert_refused(ada, COMMAND(vote_out, id_of(ada)), "that is you");
    assert_followed(ada, COMMAND(vote_out, id_of(pest)));
    assert_contains(pest->chat.text, "Ada votes to remove Pest: 1 of 2");
    assert_followed(ada, COMMAND(vote_out, id_of(pest)));
    sim_run(sim, 2);
    assert_running(pest);

    assert_followed(ben, COMMAND(vote_out, id_of(pest)));
    assert_contains(await_end(pest, 2), "voted you out");
    text_copy(pest->config.join.room, ROOM_CODE_SIZE, status_of(ada)->room.room);
    sim_restart(pest, &good_link);
    assert_contains(await_end(pest, 2), "removed from this room");
}

Test(community, a_vote_lapses_after_a_minute_and_a_private_room_has_none)
{
    sim->config.live.score_limit = 99;
    Player *ada = quick_match("Ada");
    Player *ben = quick_match("Ben");
    Player *pest = watch("Pest");
    assert_followed(ada, COMMAND(vote_out, id_of(pest)));
    cr_assert_eq(roster_find(roster_of(ben), id_of(ada))->voted_out, id_of(pest));
    sim_run(sim, 61);
    assert_followed(ben, COMMAND(vote_out, id_of(pest)));
    assert_contains(pest->chat.text, "1 of 2");
    Player *host = invite("Host");
    assert_refused(invite("Guest"), COMMAND(vote_out, id_of(host)), "only a public room");
}

Test(community, a_loser_and_a_ally_cannot_vote_the_winner_out_of_a_win)
{
    Player *winner = quick_match("Winner");
    Player *loser = quick_match("Loser");
    Player *ally = watch("Friend");
    give_up(loser);
    await_phase(loser, ROOM_MATCH, 15);
    assert_followed(loser, COMMAND(vote_out, id_of(winner)));
    assert_followed(ally, COMMAND(vote_out, id_of(winner)));
    say(winner, "unfair");
    assert_contains(winner->chat.text, "Not sent: you have been voted out");
    const MatchResult *result = await_result(120);
    cr_assert_eq(result->outcome, OUTCOME_PLAYED);
    cr_assert_str_eq(result->seats[result->winner].name, "Winner");
    assert_contains(await_end(winner, 2), "voted you out");

    sim_restart(winner, &good_link);
    cr_assert_not(share_a_room(arrive(winner, "Winner"), loser), "quick match finds another room");
}

Test(community, only_a_moderator_kicks_mutes_and_bans_and_never_another_moderator)
{
    Player *ada = invite("Ada");
    Player *moderator = invite("Mo");
    Player *pest = invite("Pest");
    const ToServer *ban = COMMAND(sanction, {id_of(pest), SANCTION_BAN, 60});
    assert_refused(moderator, ban, "only a moderator");
    sim->config.live.moderators[0] = key_of(moderator);
    sim->config.live.moderators[1] = key_of(ada);
    reconfigure(false);
    cr_assert(roster_find(roster_of(pest), id_of(moderator))->is_moderator);
    assert_refused(moderator, COMMAND(sanction, {id_of(ada), SANCTION_KICK}), "Ada is a moderator");
    assert_refused(moderator, COMMAND(sanction, {id_of(pest), 9}), "cannot do that");
    assert_followed(moderator, ban);
    cr_assert(heard.sanction.kind == SANCTION_BAN && heard.sanction.seconds == 60);
    cr_assert_str_eq(heard.sanction.key.text, key_of(pest).text);
    cr_assert_str_eq(heard.sanction.moderator.text, key_of(moderator).text);

    heard.muted = key_of(pest);
    server_note_mutes(sim->server);
    say(pest, "spam");
    assert_contains(pest->chat.text, "Not sent: you are muted");
    cr_assert(ada->lines_heard == 0 && roster_find(roster_of(ada), id_of(pest))->is_muted &&
              !roster_find(roster_of(pest), id_of(pest))->is_muted);
    assert_followed(moderator, COMMAND(sanction, {id_of(pest), SANCTION_KICK}));
    assert_contains(await_end(pest, 1), "a moderator has removed you");
}

Test(community, players_are_told_the_message_and_the_rules_once_and_again_when_they_change)
{
    LiveConfig *live = &sim->config.live;
    text_copy(live->motd, sizeof live->motd, "Be kind");
    live->chat_kept_s = 7200;
    Player *ada = invite("Ada");
    cr_assert(ada->lines_heard == 2 && status_of(ada)->policy.chat_kept_seconds == 7200);
    cr_assert_str_eq(ada->chat.text, "Chat here is logged, and kept for 2 hours");
    sim_move(ada);
    run_until(stats_of(ada)->resumes == 1, 10);
    reconfigure(false);
    cr_assert_eq(ada->lines_heard, 2);

    text_copy(live->motd, sizeof live->motd, "Final at 8");
    reconfigure(false);
    cr_assert_str_eq(ada->chat.text, "Final at 8");
    live->is_chat_off = true;
    reconfigure(false);
    say(ada, "hello?");
    cr_assert(ada->lines_heard == 5 && status_of(ada)->policy.is_chat_off);
    cr_assert_str_eq(ada->chat.text, "Not sent: chat is turned off here");
}

static bool checkpoint_has(const char *text)
{
    Bytes lobby = sim->storage.rooms[0]->lobby;
    bool has = false;
    for (size_t i = 0; i + strlen(text) <= lobby.size; i++) {
        has |= memcmp(lobby.data + i, text, strlen(text)) == 0;
    }
    return has;
}

Test(community, chat_is_recorded_and_in_checkpoints_only_while_it_is_kept)
{
    Player *ada = invite("Ada");
    say(ada, "off the record");
    sim_run(sim, 2);
    cr_assert(heard.entry_count == 1 && !checkpoint_has("off the record"));

    sim->config.live.chat_kept_s = 20;
    reconfigure(false);
    say(ada, "on the record");
    sim_run(sim, 2);
    const AuditEntry *entry = &heard.entries[1];
    cr_assert(entry->kind == AUDIT_CHAT && checkpoint_has("on the record"));
    cr_assert_str_eq(entry->key.text, key_of(ada).text);
    cr_assert_str_eq(entry->room, "PARTY");

    ada->is_frozen = true;
    restart_server(false);
    sim_run(sim, 8);
    cr_assert_not(checkpoint_has("on the record"), "even in a room that waits for its players");
}

Test(community, the_allow_list_and_a_new_password_keep_out_newcomers_and_drop_nobody)
{
    Player *ada = invite("Ada");
    sim->config.live.has_allow_list = true;
    text_copy(sim->config.live.password.text, sizeof(Password), "new");
    reconfigure(false);
    sim_move(ada);
    run_until(stats_of(ada)->resumes == 1, 10);

    Player *ben = add_guest(&good_link);
    text_copy(ben->config.join.name, NAME_SIZE, "Ben");
    assert_contains(await_end(ben, 2), "needs a password");
    ben->config.password = "new";
    sim_restart(ben, &good_link);
    assert_contains(await_end(ben, 2), key_of(ben).text);
    const AuditEntry *last = &heard.entries[heard.entry_count - 1];
    cr_assert(last->kind == AUDIT_REFUSAL && strcmp(last->name, "Ben") == 0);
    heard.allowed = key_of(ben);
    sim_restart(ben, &good_link);
    cr_assert(share_a_room(arrive(ben, "Ben"), ada));

    ada->config.password = "new";
    restart_server(false);
    sim_restart(ada, &good_link);
    assert_contains(await_end(ada, 2), "whom its operator has allowed");
}

Test(community, a_room_keeps_a_table_that_is_taken_away_and_its_host_is_told_of_new_ones)
{
    Player *ada = invite("Ada");
    uint32_t builtin = status_of(ada)->table_count;
    Catalog draft;
    Error error;
    const Table *added = NULL;
    for (int i = 0; i < 2; i++) {
        catalog_open_draft(&draft, &sim->catalog);
        cr_assert(
            catalog_add_file(&draft, SOURCE_DIR "/tests/samples/table-1.json", false, &error));
        cr_assert_eq(catalog_adopt(&sim->catalog, &draft), i == 0);
        catalog_close(&draft);
        added = i == 0 ? sim->catalog.tables[builtin] : added;
    }
    cr_assert_eq(sim->catalog.tables[builtin], added, "an unchanged table keeps its address");
    reconfigure(true);
    cr_assert_eq(status_of(ada)->table_count, builtin + 1);
    ToServer setup = {.which_kind = ToServer_setup_tag};
    text_copy(setup.kind.setup.table, sizeof setup.kind.setup.table, added->spec.name);
    assert_followed(ada, &setup);

    catalog_open_draft(&draft, &sim->catalog);
    cr_assert(catalog_adopt(&sim->catalog, &draft));
    catalog_close(&draft);
    reconfigure(true);
    start_match(ada);
    cr_assert(status_of(ada)->table_count == builtin && status_of(ada)->table->hash == added->hash);
    cr_assert(stats_of(ada)->resumes == 0 && stats_of(ada)->desyncs == 0);
}
