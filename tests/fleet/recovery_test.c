#include "server/lobby/moderation.h"
#include "tests/fleet/fleet_sim.h"

TestSuite(recovery, .init = fleet_open, .fini = fleet_close);

static const NetConditions dead = {.loss_percent = 100};
static const NetConditions perfect = {0};

Test(recovery, a_players_own_outage_costs_neither_the_seat_nor_the_room)
{
    Guest *guest = arrive(fleet_add_guest(""));
    Welcome before = status_of(guest)->room;
    /* The front can be reached meanwhile, and its tickets outlast the first. */
    net_sim_set_conditions(guest->referred, &dead, &dead);
    fleet_run(25);
    cr_assert(status_of(guest)->phase == NET_PHASE_RESUMING && fleet->front.referrals > 1);
    net_sim_set_conditions(guest->referred, &perfect, &perfect);
    cr_assert_str_eq(room_of(arrive(guest)), before.room);
    cr_assert(status_of(guest)->room.resumed && status_of(guest)->moves == 0);
}

Test(recovery, a_resume_needs_no_front)
{
    Guest *guest = arrive(fleet_add_guest(""));
    net_sim_set_conditions(fleet->config.transport, &dead, &dead);
    net_sim_set_conditions(guest->referred, &dead, &dead);
    fleet_run(25);
    net_sim_set_conditions(guest->referred, &perfect, &perfect);
    cr_assert(status_of(arrive(guest))->room.resumed);
}

Test(recovery, a_restarted_program_gets_its_seat_back_through_a_restarted_front)
{
    Guest *guest = arrive(fleet_add_guest(""));
    Welcome before = status_of(guest)->room;
    fleet_run(1.1);
    fleet_restart_front();
    fleet_restart_guest(guest);
    cr_assert_str_eq(room_of(arrive(guest)), before.room);
    cr_assert(status_of(guest)->room.resumed);
}

Test(recovery, a_restarted_front_opens_no_second_room_of_a_code)
{
    Guest *host = arrive(fleet_add_guest("PARTY"));
    fleet_add_pod(5);
    fleet->pods[0].is_cut_off = true;
    fleet_restart_front();
    Guest *friend = fleet_add_guest("PARTY");
    fleet_run(3);
    fleet->pods[0].is_cut_off = false;
    arrive(friend);
    run_until(status_of(host)->roster.member_count == 2, 2);
}

Test(recovery, a_dead_servers_room_is_open_again_within_ten_seconds_with_its_spectator)
{
    Guest *guests[] = {fleet_add_guest("PARTY"), fleet_add_guest("PARTY"), NULL};
    text_copy(guests[0]->config.join.mode, MODE_NAME_SIZE, "duel");
    text_copy(guests[1]->config.join.mode, MODE_NAME_SIZE, "duel");
    arrive(guests[0]);
    guests[2] = fleet_add_guest("PARTY");
    guests[2]->config.join.spectate = true;
    arrive(guests[2]);
    fleet_add_pod(5);
    fleet_run(2);
    uint64_t hashes = status_of(guests[0])->stats.hashes_checked;
    fleet_kill(fleet->pods);
    run_until(status_of(guests[0])->moves + status_of(guests[1])->moves +
                      status_of(guests[2])->moves ==
                  3,
              10);
    cr_assert_eq(server_stats(fleet->pods[1].server)->rooms, 1);
    cr_assert_str_eq(room_of(guests[2]), "PARTY");
    cr_assert_str_eq(status_of(guests[0])->roster.setup.mode, "duel");
    cr_assert_geq(status_of(guests[0])->stats.hashes_checked, hashes);
    assert_contains(status_of(guests[1])->move_reason.text, "stopped answering");
}

Test(recovery, a_game_server_that_players_cannot_reach_is_named_in_the_end)
{
    net_sim_set_conditions(fleet->pods[0].config.transport, &dead, &dead);
    assert_contains(refusal_of(fleet_add_guest("PARTY")),
                    "no answer from the game server 192.0.2.2");
}

Test(recovery, an_outdated_server_keeps_its_rooms_until_a_new_one_is_there)
{
    Guest *guest = fleet_add_guest("PARTY");
    guest->config.join.is_always_ready = false;
    arrive(guest);
    fleet->pods[0].listing.is_outdated = true;
    arrive(fleet_add_guest("OTHER"));
    fleet_run(8);
    cr_assert_eq(status_of(guest)->moves, 0);
    fleet_add_pod(5);
    run_until(status_of(guest)->moves == 1, 8);
    cr_assert(server_has_room(fleet->pods[1].server, "PARTY"));
    assert_contains(status_of(guest)->move_reason.text, "it is being replaced");

    /* The other room is in a match, which a newcomer waits for. */
    Guest *late = fleet_add_guest("OTHER");
    run_until(status_of(late)->finding.state == FINDING_MOVE, 2);
}

/* Returns once their match is under way, with a second server ready. */
static void start_rated_match(Guest *pair[2])
{
    pair[0] = fleet_add_guest("");
    pair[1] = fleet_add_guest("");
    run_until(status_of(pair[1])->roster.phase == ROOM_MATCH && status_of(pair[1])->roster.is_rated,
              15);
    fleet_add_pod(5);
    fleet_run(1);
}

static const MatchResult *await_result(const Pod *pod)
{
    run_until(pod->result.seats_count > 0, 70);
    return &pod->result;
}

Test(recovery, those_who_were_moved_from_a_stalled_server_forfeit_nothing_there)
{
    Guest *pair[2];
    start_rated_match(pair);
    fleet->pods[0].is_stalled = true;
    run_until(status_of(pair[0])->moves + status_of(pair[1])->moves == 2, 10);
    fleet->pods[0].is_stalled = false;
    cr_assert_eq(await_result(fleet->pods)->outcome, OUTCOME_ABANDONED);
}

Test(recovery, nor_do_those_from_a_server_that_was_cut_off_whose_room_then_takes_nobody_back)
{
    Guest *pair[2];
    start_rated_match(pair);
    fleet->pods[0].is_cut_off = true;
    net_sim_set_conditions(fleet->pods[0].config.transport, &dead, &dead);
    run_until(status_of(pair[0])->moves + status_of(pair[1])->moves == 2, 10);
    fleet_run(3);
    fleet->pods[0].is_cut_off = false;
    net_sim_set_conditions(fleet->pods[0].config.transport, &perfect, &perfect);
    fleet_run(2);
    fleet_restart_guest(pair[0]);
    cr_assert_str_eq(room_of(arrive(pair[0])), room_of(pair[1]));
    cr_assert_eq(await_result(fleet->pods)->outcome, OUTCOME_ABANDONED);
}

Test(recovery, leaving_after_a_short_stall_or_while_the_front_is_down_is_still_a_forfeit)
{
    Guest *pair[2];
    start_rated_match(pair);
    fleet->pods[0].is_stalled = true;
    fleet_run(1.6);
    fleet->pods[0].is_stalled = false;
    fleet_run(5);
    fleet->pods[0].is_cut_off = true;
    fleet_run(2);
    client_leave(pair[0]->client);
    cr_assert_eq(await_result(fleet->pods)->outcome, OUTCOME_FORFEIT);
}

Test(recovery, an_outdated_server_drains_only_when_its_rooms_fit_on_the_new_ones)
{
    arrive(fleet_add_guest("FIRST"));
    arrive(fleet_add_guest("SECOND"));
    fleet->pods[0].listing.is_outdated = true;
    Pod *new = fleet_add_pod(1);
    fleet_run(3);
    cr_assert_str_eq(game_server_condition(fleet->front.directory.servers), "outdated");
    new->listing.free_rooms = 2;
    fleet_run(1);
    cr_assert_str_eq(game_server_condition(fleet->front.directory.servers), "draining");
}
