/* What a game asks of the library's server: rooms, members and messages. */
#include "tests/netcode/fixture.h"

TestSuite(rooms, .init = open_bed, .fini = close_bed);

static TestClient *join(void)
{
    TestClient *client = testbed_add(&bed, lossy);
    run_until(is_running(client), 5);
    testbed_run(&bed, 1);
    return client;
}

Test(rooms, a_restart_on_another_level_keeps_the_connections_and_the_slots_that_it_has)
{
    synthetic_use_own_saving(&bed.game);
    TestClient *clients[] = {join(), join(), join()};
    const SyntheticLevel other = {128, small.input_size};
    cr_assert_eq(net_room_restart(bed.room, &(NetStart){{2, &other, sizeof other}}, NULL), NET_OK);
    testbed_run(&bed, 3);
    for (uint32_t i = 0; i < COUNT_OF(clients); i++) {
        assert_in_sync(clients[i], bed.room, 0);
        cr_assert(clients[i]->starts == 2 && test_stats(clients[i])->resumes == 0);
        cr_assert_eq(test_status(clients[i])->slot, i < 2 ? i : NET_NO_SLOT);
    }
    cr_assert(true_state()->level.state_size == 128 && true_state()->joins == 2);
}

Test(rooms, a_member_moves_between_slots_and_rooms_on_one_connection)
{
    TestClient *stayer = join();
    TestClient *mover = join();
    NetRoom *other = net_room_create(bed.server, &(NetStart){bed.start.level, 70000}, NULL);
    cr_assert_eq(net_member_place(test_member(mover), bed.room, 0), NET_ERROR_BAD_ARGUMENT);
    const struct {
        NetRoom *room;
        uint32_t slot;
    } places[] = {{bed.room, 3}, {bed.room, NET_NO_SLOT}, {other, 0}, {bed.room, 1}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        cr_assert_eq(net_member_place(test_member(mover), places[i].room, places[i].slot), NET_OK);
        mover->hold_ticks = 0;
        mover->input[0] = (uint8_t)(i + 1);
        testbed_run(&bed, 3);
        assert_in_sync(mover, places[i].room, 0);
        const SyntheticState *state = net_room_state(places[i].room);
        cr_assert_eq(test_status(mover)->slot, places[i].slot);
        cr_assert(places[i].slot == NET_NO_SLOT || state->first_bytes[places[i].slot] == i + 1);
    }
    assert_in_sync(stayer, bed.room, 0);
    cr_assert(test_stats(mover)->resumes == 0 && net_room_presence(other).occupied == 0);
    cr_assert_eq(net_drops_total(&net_server_stats(bed.server)->drops), 0);
}

Test(rooms, a_stored_room_gives_its_players_their_slots_back_on_the_next_server)
{
    join();
    TestClient *client = join();
    static uint64_t saved[32];
    memcpy(saved, true_state(), small.state_size);
    NetMemberInfo info = net_member_info(test_member(client));
    bed.start = (NetStart){bed.start.level, net_room_tick(bed.room), saved, small.state_size,
                           net_room_presence(bed.room)};
    net_client_leave(bed.clients[0].net);
    net_server_shut_down(bed.server, NET_ERROR_RESTART, "back soon");
    run_until(test_status(client)->awaits_restart, 2);
    net_server_destroy(bed.server);
    bed.server = NULL;

    testbed_run(&bed, 0);
    cr_assert_not_null(net_room_restore_member(bed.room, &info.key, info.id, 1, false, 10000000));
    testbed_run(&bed, 5);
    assert_in_sync(client, bed.room, 0);
    cr_assert(test_status(client)->slot == 1 && !test_status(client)->lost_place);
    cr_assert(true_state()->joins == 2 && true_state()->leaves == 1);
}

Test(rooms, a_restart_keeps_a_join_that_is_still_to_come)
{
    join();
    TestClient *old = join();
    net_member_remove(test_member(old), NET_ERROR_KICKED, "out");
    testbed_add(&bed, (NetConditions){0});
    run_until(net_room_pending_change(bed.room, 1) == NET_SLOT_JOINED, 0.2);
    static uint64_t saved[32];
    memcpy(saved, true_state(), small.state_size);
    const NetStart start = {bed.start.level, 0, saved, small.state_size,
                            net_room_presence(bed.room)};
    cr_assert_eq(net_room_restart(bed.room, &start, NULL), NET_OK);
    testbed_run(&bed, 1);
    cr_assert_eq(true_state()->joins, 3);
}

Test(rooms, a_place_can_be_held_for_ever)
{
    testbed_run(&bed, 1);
    const NetPublicKey key = {{1}};
    net_room_restore_member(bed.room, &key, 1, 0, false, INT64_MAX);
    testbed_run(&bed, 1);
    cr_assert_not_null(net_server_find_member(bed.server, &key));
}

static void echo(void *context, NetMember *member, const void *data, size_t size)
{
    (void)context;
    net_member_send(member, data, size);
}

Test(rooms, messages_arrive_whole_up_to_their_limits)
{
    static const uint8_t zeros[NET_MAX_SERVER_MESSAGE_SIZE + 1];
    bed.def.hooks.message = echo;
    TestClient *client = join();
    const size_t sizes[] = {0, 1, NET_MAX_CLIENT_MESSAGE_SIZE};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        cr_assert_eq(net_client_send(client->net, zeros, sizes[i]), NET_OK);
        run_until(client->messages == i + 1, 3);
        cr_assert_eq(client->message_size, sizes[i]);
    }
    cr_assert_eq(net_member_send(test_member(client), zeros, sizeof zeros - 1), NET_OK);
    run_until(client->message_size == NET_MAX_SERVER_MESSAGE_SIZE, 5);
    cr_assert_eq(net_member_send(test_member(client), zeros, sizeof zeros), NET_ERROR_BAD_ARGUMENT);
    cr_assert_eq(net_client_send(client->net, zeros, NET_MAX_CLIENT_MESSAGE_SIZE + 1),
                 NET_ERROR_BAD_ARGUMENT);
}

static void destroy_on_message(void *context, NetMember *member, const void *data, size_t size)
{
    (void)context;
    (void)data;
    (void)size;
    net_room_destroy(net_member_info(member).room);
}

static void destroy_before_tick(void *context, NetRoom *room)
{
    (void)context;
    if (net_room_tick(room) == 400) {
        net_room_destroy(room);
    }
}

static void destroy_after_tick(void *context, NetRoom *room, const NetStep *step,
                               NetEventList events)
{
    (void)step;
    (void)events;
    destroy_before_tick(context, room);
}

static void destroy_on_left(void *context, NetMember *member, uint32_t slot, const char *why)
{
    (void)slot;
    (void)why;
    destroy_on_message(context, member, NULL, 0);
}

Test(rooms, any_hook_may_destroy_the_room_that_it_is_about)
{
    const NetServerHooks hooks[] = {{.message = destroy_on_message},
                                    {.before_tick = destroy_before_tick},
                                    {.after_tick = destroy_after_tick},
                                    {.left = destroy_on_left}};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        reopen_bed(60, small, 4);
        bed.def.hooks = hooks[i];
        TestClient *clients[] = {join(), join(), join()};
        net_client_send(clients[0]->net, "x", 1);
        net_client_leave(clients[0]->net);
        testbed_run(&bed, 5);
        assert_failure(&test_status(clients[2])->failure, NET_ERROR_NO_ROOM, "room");
        const NetServerStats *stats = net_server_stats(bed.server);
        cr_assert_eq(stats->rooms + stats->connected_members + stats->held_members, 0);
    }
}

Test(rooms, a_second_transport_reaches_the_same_room_over_ipv6)
{
    NetAddress addresses[2];
    cr_assert(net_address_parse("[2001:db8::1]:7", 0, &addresses[0]) &&
              net_address_parse("2001:db8:1::2", 9, &addresses[1]));
    NetTransport *second = net_sim_transport_create(bed.network, addresses[0], 8);
    bed.def.transports[1] = second;
    TestClient *near = join();
    TestClient *far = testbed_add(&bed, lossy);
    net_sim_set_address(far->def.transport, addresses[1]);
    far->def.server = addresses[0];
    testbed_run(&bed, 4);
    assert_in_sync(near, bed.room, 0);
    assert_in_sync(far, bed.room, 0);
    cr_assert_str_eq(net_address_text(net_member_info(test_member(far)).address).text,
                     "[2001:db8:1::2]:9");
    net_server_destroy(bed.server);
    bed.server = NULL;
    net_transport_destroy(second);
}

Test(rooms, a_newcomer_plays_the_idle_input_and_not_the_last_one_of_whoever_had_the_slot)
{
    join();
    TestClient *leaver = join();
    leaver->hold_ticks = 0;
    leaver->input[0] = 9;
    testbed_run(&bed, 1);
    net_client_leave(leaver->net);
    testbed_run(&bed, 2);
    cr_assert_eq(true_state()->first_bytes[1], 9);

    TestClient *newcomer = testbed_add(&bed, lossy);
    run_until(test_member(newcomer) != NULL, 5);
    newcomer->is_frozen = true;
    run_until(true_state()->joins == 3, 1);
    cr_assert_eq(true_state()->first_bytes[1], 0);
}

Test(rooms, the_server_lists_its_rooms_with_their_levels_and_pauses)
{
    testbed_run(&bed, 0);
    NetStart start = bed.start;
    start.level.slot_count = 1;
    NetRoom *gone = net_room_create(bed.server, &start, NULL);
    NetRoom *last = net_room_create(bed.server, &start, NULL);
    net_room_destroy(gone);
    net_room_set_paused(last, true);
    cr_assert_eq(net_server_next_room(bed.server, NULL), bed.room);
    cr_assert_eq(net_server_next_room(bed.server, bed.room), last);
    cr_assert_null(net_server_next_room(bed.server, last));
    cr_assert(net_room_is_paused(last) && !net_room_is_paused(bed.room));
    cr_assert(net_room_level(last)->slot_count == 1 && net_room_level(last)->size == sizeof small);
}

static NetJoin joins_seen[2]; /* the latest that was not automatic, and the latest that was */
static uint32_t slot_left = NET_NO_SLOT;

static void admit_only_by_hand(void *context, NetJoin *join)
{
    (void)context;
    cr_assert(join->waited_us == 0 || join->id == joins_seen[join->is_automatic].id);
    joins_seen[join->is_automatic] = *join;
    if (join->is_automatic) {
        net_join_refuse(join, NET_ERROR_KICKED, "you were removed");
    } else if (join->waited_us > 0) {
        net_join_accept(join, bed.room, 2);
    }
}

static void note_slot_left(void *context, NetMember *member, uint32_t slot, const char *why)
{
    (void)context;
    (void)member;
    (void)why;
    slot_left = slot;
}

Test(rooms, a_game_can_keep_out_a_member_that_it_removed_while_the_connection_was_broken)
{
    bed.def.hooks = (NetServerHooks){.admit = admit_only_by_hand, .left = note_slot_left};
    TestClient *client = join();
    client->is_frozen = true;
    run_until(!net_member_info(test_member(client)).is_connected, 10);
    net_member_remove(test_member(client), NET_ERROR_KICKED, NULL);
    cr_assert_eq(slot_left, 2);
    client->is_frozen = false;
    run_until(test_status(client)->phase == NET_PHASE_ENDED, 10);
    cr_assert_eq(test_status(client)->failure.error, NET_ERROR_KICKED);
    cr_assert_neq(joins_seen[true].id, joins_seen[false].id);
}
