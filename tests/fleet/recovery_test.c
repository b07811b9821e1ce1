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
    assert_contains(refusal_of(fleet_add_guest("PARTY")), "no answer from the game server 192.0.2.2");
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
