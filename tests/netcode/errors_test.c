/* Bad definitions, bad states and no memory: each is a named error, and nothing leaks. */
#include "tests/netcode/fixture.h"

TestSuite(errors, .init = open_bed, .fini = close_bed);

/* A server, a client and the sync test all refuse `bed.game`, which is then made good again. */
static void assert_game_is_refused(const char *member)
{
    NetFailure failures[3];
    NetClientDef client = net_client_def(&bed.game, bed.def.transports[0], net_address_ipv4(1, 1));
    NetSyncTestDef sync_test = net_sync_test_def(&bed.game, 1);
    cr_assert_null(net_server_create(&bed.def, 0, &failures[0]));
    cr_assert_null(net_client_create(&client, 0, &failures[1]));
    cr_assert_eq(net_sync_test(&sync_test, NULL, &failures[2]), NET_ERROR_BAD_DEFINITION);
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        assert_failure(&failures[i], NET_ERROR_BAD_DEFINITION, member);
    }
    bed.game = synthetic_game(60, small);
}

#define assert_bad_member(member, value)                                                           \
    (bed.game.member = (value), assert_game_is_refused(#member))

Test(errors, a_wrong_game_is_refused_with_the_name_of_the_member)
{
    assert_bad_member(ticks_per_second, 0);
    assert_bad_member(ticks_per_second, 9);
    assert_bad_member(ticks_per_second, 241);
    assert_bad_member(input_size, 0);
    assert_bad_member(input_size, NET_MAX_INPUT_SIZE + 1);
    assert_bad_member(state_size, 0);
    assert_bad_member(state_size, NET_MAX_STATE_SIZE + 1);
    assert_bad_member(level_size, NET_MAX_LEVEL_SIZE + 1);
    assert_bad_member(save_interval, 61);
    assert_bad_member(event_size, NET_MAX_EVENT_SIZE + 1);
    assert_bad_member(max_events, 0);
    assert_bad_member(step, NULL);
    assert_bad_member(validate, NULL);
    assert_bad_member(version, "1.0.0-rc1+built.on.a.friday");
    synthetic_use_own_saving(&bed.game);
    assert_bad_member(load, NULL);
}

Test(errors, so_is_a_wrong_server_client_or_room)
{
    NetFailure failure;
    NetServerDef server = net_server_def(&bed.game, NULL);
    cr_assert_null(net_server_create(&server, 0, &failure));
    assert_failure(&failure, NET_ERROR_BAD_DEFINITION, "transport");
    cr_assert_null(net_server_create(&(NetServerDef){0}, 0, NULL));
    cr_assert_null(net_client_create(&(NetClientDef){0}, 0, NULL));

    TestClient *client = testbed_add(&bed, calm);
    client->def.request = "";
    client->def.request_size = NET_MAX_REQUEST_SIZE + 1;
    testbed_run(&bed, 0.01);
    assert_failure(&client->failure, NET_ERROR_BAD_DEFINITION, "request");
    for (uint32_t slots = 0; slots <= NET_MAX_SLOTS + 1; slots += NET_MAX_SLOTS + 1) {
        cr_assert_null(
            net_room_create(bed.server, &(NetStart){.level.slot_count = slots}, &failure));
        assert_failure(&failure, NET_ERROR_BAD_DEFINITION, "slot_count");
    }
}

Test(errors, a_state_over_the_limit_opens_no_room_and_leaves_a_running_one_alone)
{
    synthetic_use_own_saving(&bed.game);
    TestClient *client = testbed_add(&bed, calm);
    testbed_run(&bed, 1);
    const SyntheticLevel large = {small.state_size + 1, small.input_size};
    const NetStart start = {{1, &large, sizeof large}};
    NetFailure failure;
    cr_assert_null(net_room_create(bed.server, &start, &failure));
    assert_failure(&failure, NET_ERROR_STATE_TOO_LARGE, "257");
    cr_assert_eq(net_room_restart(bed.room, &start, NULL), NET_ERROR_STATE_TOO_LARGE);
    testbed_run(&bed, 1);
    assert_in_sync(client, bed.room, 0);
}

static size_t save_until_tick_100(const void *state, void *buffer, size_t capacity)
{
    bool has_grown = ((const SyntheticState *)state)->steps >= 100;
    if (!has_grown && capacity >= small.state_size) {
        memcpy(buffer, state, small.state_size);
    }
    return small.state_size + has_grown;
}

static void keep_failure(void *context, NetRoom *room, const NetFailure *failure)
{
    (void)room;
    *(NetFailure *)context = *failure;
}

Test(errors, a_state_that_outgrows_the_limit_ends_its_room_and_everyone_is_told)
{
    NetFailure failure = {0};
    synthetic_use_own_saving(&bed.game);
    bed.game.save = save_until_tick_100;
    bed.start.level.slot_count = 1;
    bed.def.hooks = (NetServerHooks){&failure, .room_failed = keep_failure};
    TestClient *pair[] = {testbed_add(&bed, calm), testbed_add(&bed, calm)};
    testbed_run(&bed, 3);
    assert_failure(&failure, NET_ERROR_STATE_TOO_LARGE, "257");
    assert_failure(&test_status(pair[0])->failure, NET_ERROR_STATE_TOO_LARGE, "257");
    assert_failure(&test_status(pair[1])->failure, NET_ERROR_STATE_TOO_LARGE, "257");
    cr_assert_eq(net_server_stats(bed.server)->rooms, 0);
}

static const char *reject_state(void *scratch, const void *data, size_t size)
{
    (void)scratch;
    (void)data;
    (void)size;
    return "the ball is outside the table";
}

static const char *reject_level(void *context, NetLevel *level)
{
    (void)context;
    (void)level;
    return "the map has no exit";
}

Test(errors, what_the_game_rejects_is_named_in_the_games_words)
{
    NetGame games[] = {bed.game, bed.game, bed.game, bed.game};
    games[0].validate = reject_state;
    games[1].load_level = reject_level;
    games[2].ticks_per_second = 30;
    games[3].id++;
    games[3].version = "2";
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        testbed_add(&bed, calm)->def.game = &games[i];
    }
    testbed_run(&bed, 1);
    assert_failure(&test_status(&bed.clients[0])->failure, NET_ERROR_BAD_STATE, "ball is outside");
    assert_failure(&test_status(&bed.clients[1])->failure, NET_ERROR_BAD_LEVEL, "has no exit");
    assert_failure(&test_status(&bed.clients[2])->failure, NET_ERROR_VERSION,
                   "ticks_per_second is 60 on the server and 30");
    assert_failure(&test_status(&bed.clients[3])->failure, NET_ERROR_VERSION, "Synthetic 1");
    assert_contains(test_status(&bed.clients[3])->failure.text, "you run 2");

    static const uint8_t zeros[256];
    NetFailure failure;
    cr_assert_null(
        net_room_create(bed.server, &(NetStart){bed.start.level, 0, zeros, 256}, &failure));
    assert_failure(&failure, NET_ERROR_BAD_STATE, "magic number");
}

Test(errors, a_clock_that_goes_back_is_named)
{
    TestClient *client = testbed_add(&bed, calm);
    testbed_run(&bed, 3);
    net_client_update(client->net, 0);
    assert_failure(&test_status(client)->failure, NET_ERROR_BAD_ARGUMENT, "gone backwards");
}

/* A join, a repair, a long message and a change of level. Returns the client. */
static TestClient *play_with_failure(bool is_servers, uint64_t allocation, bool keeps_failing)
{
    static const uint8_t message[3000];
    reopen_bed(20, small, 2);
    bed.step_us = 10000;
    TestClient *client = testbed_add(&bed, calm);
    client->def.history_ticks = 4;
    *(is_servers ? &bed.heap : &client->heap) =
        (CountingHeap){.failing_allocation = allocation, .keeps_failing = keeps_failing};
    testbed_run(&bed, 1);
    if (client->net != NULL && bed.room != NULL && test_member(client) != NULL) {
        net_client_corrupt(client->net, synthetic_corrupt, NULL);
        net_member_send(test_member(client), message, sizeof message);
    }
    client->input[0] = SYNTHETIC_PRESS;
    for (int i = 0; i < 100; i++) {
        testbed_run(&bed, 0.01);
        if (client->net != NULL) {
            net_client_poll_events(client->net, NULL, NULL, &(NetEvent){0}, 1);
        }
    }
    if (bed.room != NULL && net_server_stats(bed.server)->rooms > 0) {
        net_room_restart(bed.room, &bed.start, NULL);
    }
    testbed_run(&bed, 10);
    return client;
}

Test(errors, a_client_without_memory_at_any_point_plays_on_or_ends_with_that_error)
{
    uint64_t allocations = play_with_failure(false, 0, false)->heap.allocations;
    cr_assert_gt(allocations, 20);
    for (uint64_t run = 0; run < 2 * allocations; run++) {
        const TestClient *client = play_with_failure(false, 1 + run / 2, run % 2);
        const NetFailure *failure =
            client->net != NULL ? &test_status(client)->failure : &client->failure;
        require(failure->error == NET_ERROR_OUT_OF_MEMORY ||
                    (is_running(client) && testbed_agrees(client, bed.room)),
                "allocation %d: %s", (int)(1 + run / 2), failure->text);
    }
}

Test(errors, a_server_without_memory_at_any_point_never_leaves_a_client_waiting_or_wrong)
{
    play_with_failure(true, 0, false);
    uint64_t allocations = bed.heap.allocations;
    cr_assert_gt(allocations, 20);
    for (uint64_t run = 0; run < 2 * allocations; run++) {
        const TestClient *client = play_with_failure(true, 1 + run / 2, run % 2);
        NetPhase phase = test_status(client)->phase;
        require(bed.room != NULL || bed.failure.error == NET_ERROR_OUT_OF_MEMORY, "%s",
                bed.failure.text);
        require(phase == NET_PHASE_ENDED || (phase == NET_PHASE_RESUMING && run % 2 == 1) ||
                    (phase == NET_PHASE_RUNNING && testbed_agrees(client, bed.room)),
                "allocation %d: phase %d", (int)(1 + run / 2), phase);
    }
}

Test(errors, every_error_has_its_own_name)
{
    for (NetError a = NET_OK; a <= NET_ERROR_RESTART; a++) {
        for (NetError b = a + 1; b <= NET_ERROR_RESTART + 1; b++) {
            require(strcmp(net_error_name(a), net_error_name(b)) != 0, "%d and %d", a, b);
        }
    }
    cr_assert_str_eq(net_error_name(NET_ERROR_BAD_STATE), "bad_state");
}
