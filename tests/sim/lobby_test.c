/* Private rooms: the lobby, its host, and an evening of matches. */
#include "tests/sim/room_fixture.h"

#include "game/mode.h"

TestSuite(lobby, .init = open_sim_for_rooms, .fini = close_sim);

Test(lobby, no_match_runs_until_every_player_is_ready)
{
    Player *ada = add_guest(&good_link);
    text_copy(ada->config.join.mode, NAME_SIZE, "pinball");
    arrive(ada, "Ada");
    sim_run(sim, 240);
    cr_assert(roster_of(ada)->phase == ROOM_LOBBY && sim->storage.results == 0);
    cr_assert_gt(status_of(ada)->touches, 0, "there is a ball to knock about meanwhile");

    Player *ben = invite("Ben");
    assert_followed(ada, COMMAND(ready, true));
    sim_run(sim, 10);
    cr_assert(roster_of(ben)->phase == ROOM_LOBBY && roster_find(roster_of(ben), 1)->is_ready);
    assert_followed(ben, COMMAND(ready, true));
    cr_assert_eq(roster_of(ada)->phase, ROOM_COUNTDOWN);
    cr_assert(score_of(ada) == 0 && sim_true_world(ada)->match->high_score == 0);
}

Test(lobby, the_hosts_setup_is_previewed_and_then_played)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    assert_followed(
        ada, COMMAND(setup, {.mode = "arena", .bot_count = 3, .bot_level = 1, .score_limit = 2}));
    cr_assert_str_eq(status_of(ben)->table->spec.mode->name, "arena");
    cr_assert_eq(roster_of(ben)->phase, ROOM_LOBBY);
    start_match(ada);
    const World *world = sim_true_world(ben);
    cr_assert(world->seats[4].skill == SKILL_HARD && world->match->score_limit == 2);
    cr_assert_eq(result_player_count(await_result(600)), 5);
}

Test(lobby, a_command_that_cannot_be_followed_is_refused_with_its_reason)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    assert_refused(ben, COMMAND(setup, {.mode = "duel"}), "only the host, Ada, can do that");
    assert_refused(ben, COMMAND(remove, id_of(ada)), "only the host");
    assert_refused(ben, COMMAND(hand_over, id_of(ben)), "only the host");
    assert_refused(ben, COMMAND(lock, true), "only the host");
    assert_refused(ben, COMMAND(start, true), "only the host");
    assert_refused(ada, COMMAND(setup, {.mode = "pong", .table = "moon"}), "no such mode or table");
    assert_refused(ada, COMMAND(setup, {.mode = "golf"}), "it has classic, gauntlet (pong)");
    assert_refused(ada, COMMAND(setup, {.mode = "pong", .bot_count = 99}), "up to 7 bots");
    assert_refused(ada, COMMAND(setup, {.mode = "pong", .bot_level = -2}), "easy, normal or hard");
    assert_refused(ada, COMMAND(setup, {.mode = "pong", .score_limit = 1U << 31}), "score limit");
    assert_refused(ada, COMMAND(remove, 77), "they have left");
    assert_refused(ada, COMMAND(remove, id_of(ada)), "that is you");
    assert_refused(ada, COMMAND(pause, true), "no match to pause");
    assert_refused(ada, COMMAND(vote, "classic"), "the host chooses");
    start_match(ada);
    assert_refused(ada, COMMAND(setup, {.mode = "duel"}), "a match is being played");
    assert_refused(ada, COMMAND(start, true), "a match is being played");
    cr_assert_str_eq(roster_of(ben)->setup.mode, "pong");
    cr_assert(roster_of(ben)->host == id_of(ada) && !roster_of(ben)->is_locked);
    assert_refused(quick_match("Cy"), COMMAND(lock, true), "a public room has no host");
}

Test(lobby, the_host_can_hand_on_and_the_longest_present_takes_over_from_one_who_leaves)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    Player *cy = invite("Cy");
    Player *di = invite("Di");
    assert_followed(ada, COMMAND(hand_over, id_of(cy)));
    cr_assert(status_is_host(status_of(cy)) && !status_is_host(status_of(ada)));
    leave(ada);
    assert_followed(ben, COMMAND(sit, false)); /* which puts him last in the queue */
    leave(cy);
    sim_run(sim, 0.6);
    cr_assert_eq(roster_of(di)->host, id_of(ben));
}

Test(lobby, someone_who_was_removed_stays_out_and_a_lock_keeps_out_only_strangers)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    Player *pest = invite("Pest");
    assert_followed(ada, COMMAND(remove, id_of(pest)));
    cr_assert_eq(status_of(pest)->failure, NET_ERROR_KICKED);
    cr_assert_str_eq(ben->chat.text, "Ada removed Pest");
    assert_followed(ada, COMMAND(lock, true));
    leave(ben);
    restart_server(false);
    run_until(sim_true_world(ada) != NULL, 10);

    sim_restart(pest, &good_link);
    sim_restart(ben, &good_link);
    Player *stranger = add_guest(&good_link);
    sim_run(sim, 2);
    assert_contains(status_of(pest)->error.text, "removed you");
    assert_contains(status_of(stranger)->error.text, "locked");
    assert_running(ben);
    cr_assert_eq(roster_of(ada)->member_count, 2);
}

Test(lobby, a_losing_host_cannot_win_by_removing_the_rival)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    start_match(ada);
    give_up(ada);
    run_until(score_of(ben) > score_of(ada), 60);
    assert_refused(ada, COMMAND(remove, id_of(ben)), "Ben is ahead of you");
    assert_running(ben);
}

Test(lobby, whoever_sits_out_frees_the_seat_and_is_not_waited_for)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    Player *cy = invite("Cy");
    cr_assert_eq(roster_of(cy)->queue_place, 1);
    assert_followed(ben, COMMAND(sit, false));
    cr_assert(status_of(ben)->seat == NO_SEAT && status_of(cy)->seat == 1);
    assert_refused(ben, COMMAND(ready, true), "take a seat first");
    start_match(ada);
    assert_followed(ben, COMMAND(sit, true));
    cr_assert(roster_of(ben)->queue_place == 1 && roster_of(ben)->phase == ROOM_MATCH);
}

Test(lobby, the_host_can_start_without_someone_who_has_wandered_off)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    assert_followed(ada, COMMAND(start, true));
    assert_contains(ben->chat.text, "started without you");
    await_phase(ada, ROOM_MATCH, 5);
    cr_assert(status_of(ben)->seat == NO_SEAT && status_of(ada)->seat == 0);
}

Test(lobby, a_pause_takes_every_player_and_lasts_until_all_play_on)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    Player *cy = invite("Cy");
    start_match(ada);
    const Match *match = sim_true_world(ada)->match;
    assert_refused(cy, COMMAND(pause, true), "only the players");
    assert_followed(ada, COMMAND(pause, true));
    cr_assert(roster_of(ben)->pause_seconds == 0 && roster_find(roster_of(ben), 1)->wants_pause);
    assert_followed(ben, COMMAND(pause, true));
    uint32_t played_ticks = match->phase_ticks;
    sim_run(sim, 120);
    assert_followed(ada, COMMAND(pause, false));
    cr_assert(match->phase_ticks == played_ticks && roster_of(cy)->pause_seconds > 0);
    assert_followed(ben, COMMAND(pause, false));
    sim_run(sim, 20);
    cr_assert(match->phase_ticks > played_ticks && roster_of(cy)->pause_seconds == 0);
    assert_played_cleanly(ada);
}

Test(lobby, a_request_for_a_pause_that_nobody_joins_lapses)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    start_match(ada);
    assert_followed(ada, COMMAND(pause, true));
    sim_run(sim, 16);
    assert_followed(ben, COMMAND(pause, true));
    cr_assert(!roster_of(ada)->own.wants_pause && roster_of(ada)->pause_seconds == 0);
}

Test(lobby, what_was_said_during_an_outage_and_a_restart_is_heard_once)
{
    sim->config.live.chat_kept_s = 3600;
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    Error error;
    cr_assert(client_say(ada->client, "first", &error));
    sim_run(sim, 1);
    uint32_t lines = ben->lines_heard;
    set_conditions(ben->config.transport, &outage);
    run_until(sim_true_world(ben) == NULL, 30);
    cr_assert(client_say(ada->client, "are you there?", &error));
    sim_run(sim, 1);
    restart_server(false);
    set_conditions(ben->config.transport, &good_link);
    run_until(ben->chat.number == 2, 15);
    sim_run(sim, 2);
    cr_assert_str_eq(ben->chat.text, "are you there?");
    cr_assert_eq(ben->lines_heard, lines + 2, "with the new server's notice that chat is kept");
    cr_assert_eq(invite("Cy")->chat.number, 0, "a newcomer is not told what was said before");
}

/* The old host's commands and the new one's, a leave and a join all arrive between two ticks. */
Test(lobby, commands_a_leave_and_a_join_in_one_tick_leave_one_consistent_room)
{
    for (int old_host_is_first = 0; old_host_is_first < 2; old_host_is_first++) {
        Player *ada = invite("Ada");
        Player *ben = invite("Ben");
        Player *cy = invite("Cy");
        Player *di = add_guest(&good_link);
        sim_run(sim, 0.1); /* only her request to join is still to come */
        sim->is_server_frozen = true;
        for (int turn = 0; turn < 2; turn++) {
            if (turn != old_host_is_first) {
                client_command(ada->client, COMMAND(setup, {.mode = "duel"}));
                client_command(ada->client, COMMAND(hand_over, id_of(ben)));
                client_command(ada->client, COMMAND(remove, id_of(ben)));
                client_leave(ada->client);
            } else {
                client_command(ben->client, COMMAND(setup, {.mode = "arena"}));
            }
            sim_run(sim, 0.03);
        }
        sim->is_server_frozen = false;
        sim_run(sim, 2);

        const char *mode = ben->refusal.text[0] == '\0' ? "arena" : "duel";
        Player *const stayers[] = {ben, cy, di};
        for (Player *const *each = stayers; each < stayers + 3; each++) {
            const Roster *roster = roster_of(*each);
            cr_assert(roster->host == id_of(ben) && roster->member_count == 3);
            cr_assert_str_eq(roster->setup.mode, mode);
            cr_assert_str_eq(status_of(*each)->table->spec.mode->name, mode);
        }
        cr_assert(status_of(ben)->seat == 1 && status_of(cy)->seat == 0);
        close_sim();
        open_sim_for_rooms();
    }
}

static uint32_t wins_told(const Player *player, const Player *winner)
{
    return roster_find(roster_of(player), id_of(winner))->wins;
}

Test(lobby, an_evening_runs_through_every_mode_on_one_connection_and_keeps_its_tally)
{
    sim->config.live.idle_seconds = 0;
    Player *people[3] = {
        invite("Ada"),
        arrive(add_guest(&(NetConditions){.rtt_ms = 200, .loss_percent = 5}), "Ben")};
    uint32_t wins[3] = {0};
    uint32_t count = 2;
    for (const char *const *mode = (const char *[]){"pong", "arena", "duel", "pinball", NULL};
         *mode != NULL; mode++) {
        ToServer setup = {.which_kind = ToServer_setup_tag, .kind.setup.score_limit = 2};
        text_copy(setup.kind.setup.mode, NAME_SIZE, *mode);
        client_command(people[0]->client, &setup);
        if (strcmp(*mode, "arena") == 0) {
            people[count++] = invite("Cy");
        }
        sim_run(sim, 4);
        if (strcmp(*mode, "duel") == 0) {
            restart_server(true);
            sim_run(sim, 15);
        }
        start_match(people[0]);
        give_up(people[1]);
        people[1]->holds_still = strcmp(*mode, "pinball") != 0;
        const MatchResult *result = await_result(1800);
        cr_assert_str_eq(result->mode, *mode);
        for (uint32_t i = 0; i < count; i++) {
            wins[i] += strcmp(result->seats[result->winner].name, people[i]->config.join.name) == 0;
        }
        await_phase(people[0], ROOM_LOBBY, 10);
    }
    sim_run(sim, 2);
    cr_assert_geq(wins[0] + wins[1] + wins[2], 3);
    for (uint32_t i = 0; i < count; i++) {
        cr_assert(wins_told(people[0], people[i]) == wins[i] &&
                  wins_told(people[2], people[i]) == wins[i]);
        cr_assert_eq(stats_of(people[i])->resumes, 1);
        assert_played_cleanly(people[i]);
    }
}
