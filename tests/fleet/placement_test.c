#include "tests/fleet/fleet_sim.h"

TestSuite(placement, .init = fleet_open, .fini = fleet_close);

static uint32_t rooms_on(const Pod *pod)
{
    return server_stats(pod->server)->rooms;
}

Test(placement, those_who_ask_at_once_fill_each_room_and_no_more)
{
    for (int i = 0; i < 7; i++) {
        fleet_add_guest(i < 5 ? "" : "PARTY");
    }
    for (int i = 0; i < 7; i++) {
        cr_assert_neq(status_of(arrive(&fleet->guests[i]))->seat, NO_SEAT);
    }
    cr_assert_eq(rooms_on(fleet->pods), 4);
    cr_assert(status_of(&fleet->guests[5])->room.opened !=
              status_of(&fleet->guests[6])->room.opened);
    cr_assert_eq(fleet->front.referrals, 7);
    fleet_run(2);
    cr_assert_eq(fleet->front.bookings.count, 0);
}

Test(placement, quick_match_takes_the_rival_who_is_nearer_in_rating)
{
    Guest *weak = fleet_add_guest("");
    Guest *strong = fleet_add_guest("");
    text_copy(strong->config.join.table, TABLE_NAME_SIZE, "gauntlet");
    text_copy(weak->config.join.table, TABLE_NAME_SIZE, "classic");
    weak->rating = 1200;
    strong->rating = 1900;
    arrive(weak);
    arrive(strong);
    fleet_run(1.5);
    Guest *seeker = fleet_add_guest("");
    seeker->rating = 1850;
    cr_assert_str_eq(room_of(arrive(seeker)), room_of(strong));
}

Test(placement, lone_players_on_two_servers_are_brought_together)
{
    fleet->pods[0].listing.free_rooms = 1;
    fleet_add_pod(5);
    Guest *first = arrive(fleet_add_guest(""));
    Guest *second = fleet_add_guest("");
    text_copy(second->config.join.turned_from, ROOM_CODE_SIZE, room_of(first));
    cr_assert_str_neq(room_of(arrive(second)), room_of(first));
    run_until(status_of(first)->moves + status_of(second)->moves > 0, 20);
    cr_assert_str_eq(room_of(first), room_of(second));
    assert_contains(status_of(status_of(first)->moves > 0 ? first : second)->move_reason.text,
                    "someone was waiting for a rival");
}

Test(placement, the_list_and_a_spectator_reach_public_rooms_on_any_server)
{
    fleet->pods[0].listing.free_rooms = 1;
    fleet_add_pod(5);
    arrive(fleet_add_guest("PARTY"));
    Guest *player = arrive(fleet_add_guest(""));
    fleet_run(1);
    Guest *asker = fleet_add_guest("");
    Guest *watcher = fleet_add_guest("");
    asker->config.join.list_rooms = watcher->config.join.spectate = true;
    cr_assert_str_empty(refusal_of(asker));
    cr_assert_eq(asker->rooms_listed, 1);
    cr_assert_str_eq(room_of(arrive(watcher)), room_of(player));
}

Test(placement, those_who_wait_are_served_in_order_and_one_who_leaves_gives_up_the_place)
{
    fleet->pods[0].listing.free_rooms = 0;
    Guest *guests[3];
    for (uint32_t i = 0; i < 3; i++) {
        guests[i] = fleet_add_guest((const char *[]){"FIRST", "SECOND", "THIRD"}[i]);
        run_until(status_of(guests[i])->finding.place == i + 1, 3);
        cr_assert(status_of(guests[i])->is_finding);
    }
    client_leave(guests[0]->client);
    run_until(status_of(guests[2])->finding.place == 2, 3);
    fleet->pods[0].listing.free_rooms = 1;
    arrive(guests[1]);
    run_until(status_of(guests[2])->finding.place == 1, 3);
}

Test(placement, a_key_has_one_place_in_the_whole_fleet)
{
    fleet->pods[0].listing.free_rooms = 1;
    fleet_add_pod(5);
    Guest *here = arrive(fleet_add_guest("HERE"));
    fleet_run(1);
    Guest *there = fleet_add_guest("THERE");
    there->config.key = here->config.key;
    arrive(there);
    assert_contains(refusal_of(here), "you connected again from somewhere else");
}

Test(placement, the_limit_of_an_address_counts_every_server)
{
    fleet->front.max_per_address = 1;
    Guest *first = arrive(fleet_add_guest("HERE"));
    fleet_run(1);
    NetAddress neighbour = first->referred->address;
    neighbour.port++;
    Guest *second = fleet_add_guest("THERE");
    net_sim_set_address(second->config.transport, neighbour);
    assert_contains(refusal_of(second), "full for your address");
}

Test(placement, a_full_queue_turns_newcomers_away_but_not_those_whose_room_is_open)
{
    fleet->pods[0].listing.free_rooms = 1;
    fleet->front.max_waiting = 2;
    arrive(fleet_add_guest("OPEN"));
    fleet_run(1);
    fleet_add_guest("");
    Guest *second = fleet_add_guest("");
    run_until(status_of(second)->finding.state == FINDING_SERVER, 3);
    fleet_run(2);
    assert_contains(refusal_of(fleet_add_guest("")), "too many are waiting");
    arrive(fleet_add_guest("OPEN"));
    client_leave(second->client);
    fleet_run(1);
    Guest *next = fleet_add_guest("");
    run_until(status_of(next)->finding.state == FINDING_SERVER, 3);
}
