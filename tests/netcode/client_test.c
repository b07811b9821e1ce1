/* What a game asks of the library's client: states, events, input delay and prediction. */
#include "tests/netcode/fixture.h"

TestSuite(client, .init = open_bed, .fini = close_bed);

static NetTime time_of(const TestClient *client)
{
    NetTime time;
    require(net_client_time(client->net, bed.now_us, &time), "it has no state");
    return time;
}

static TestClient *add_still(NetConditions conditions)
{
    TestClient *client = testbed_add(&bed, conditions);
    client->hold_ticks = 0;
    testbed_run(&bed, 3);
    return client;
}

Test(client, has_nothing_to_show_before_its_first_state)
{
    TestClient *client = testbed_add(&bed, calm);
    testbed_run(&bed, 0.01);
    NetEvent event;
    cr_assert_not(net_client_time(client->net, bed.now_us, &(NetTime){0}));
    cr_assert_null(net_client_state_at(client->net, 0));
    cr_assert_eq(net_client_poll_events(client->net, NULL, NULL, &event, 1), 0);
    cr_assert_eq(net_client_send(client->net, "x", 1), NET_ERROR_NOT_CONNECTED);
}

Test(client, keeps_the_states_of_its_history_and_two_can_be_held_at_once)
{
    bed.game.save_interval = 5;
    TestClient *client = testbed_add(&bed, lossy);
    client->def.history_ticks = 50;
    testbed_add(&bed, lossy);
    testbed_run(&bed, 5);
    NetTime time = time_of(client);
    cr_assert(time.present - time.oldest >= 50 && time.newest > time.present &&
              time.verified <= time.confirmed && time.confirmed < time.present);
    for (NetTick tick = time.oldest; tick < time.newest; tick++) {
        const SyntheticState *from = net_client_state_at(client->net, tick);
        const SyntheticState *to = net_client_state_at(client->net, tick + 1);
        require(from->steps == tick && to->steps == tick + 1, "tick %u", tick);
    }
    cr_assert_eq(((const SyntheticState *)net_client_state_at(client->net, 0))->steps, time.oldest);
    cr_assert_eq(net_client_presence_at(client->net, time.present).occupied, 3);
}

static double mean_rollback_with_delay(uint32_t delay_ticks, uint32_t *response_ticks)
{
    reopen_bed(60, small, 2);
    TestClient *client = add_still((NetConditions){.rtt_ms = 120});
    cr_assert_eq(net_client_set_input_delay(client->net, delay_ticks), NET_OK);
    testbed_add(&bed, calm);
    testbed_run(&bed, 10);
    NetTick pressed = time_of(client).newest;
    client->input[0] = SYNTHETIC_PRESS;
    testbed_run(&bed, 1);
    *response_ticks = true_state()->last_press_tick - pressed;
    assert_in_sync(client, bed.room, 0);
    cr_assert_eq(test_stats(client)->late_inputs, 0);
    return (double)test_stats(client)->rolled_back_ticks / (double)test_stats(client)->rollbacks;
}

Test(client, input_delay_trades_response_for_shorter_rollbacks)
{
    uint32_t responses[2];
    double depths[] = {mean_rollback_with_delay(0, &responses[0]),
                       mean_rollback_with_delay(4, &responses[1])};
    cr_assert(responses[0] == 0 && responses[1] == 4, "%u and %u", responses[0], responses[1]);
    assert_near(depths[0] - depths[1], 4, 0.5);
    cr_assert_eq(net_client_set_input_delay(bed.clients[0].net, 16), NET_ERROR_BAD_ARGUMENT);
}

static void count_up(void *context, const void *state, NetTick tick, void *input)
{
    (void)context;
    (void)state;
    ((uint8_t *)input)[1] = (uint8_t)tick;
}

static void extrapolate(void *input, const void *previous, uint32_t ticks_ahead)
{
    uint8_t *counter = (uint8_t *)input + 1;
    *counter += (uint8_t)((uint8_t)(*counter - ((const uint8_t *)previous)[1]) * ticks_ahead);
}

Test(client, a_predictor_that_is_right_saves_every_rollback)
{
    for (int has_predictor = 0; has_predictor < 2; has_predictor++) {
        reopen_bed(60, small, 2);
        bed.game.predict_input = has_predictor ? extrapolate : NULL;
        TestClient *client = add_still(calm);
        testbed_add(&bed, calm)->def.hooks.input = count_up;
        testbed_run(&bed, 3);
        uint64_t rollbacks = test_stats(client)->rollbacks;
        testbed_run(&bed, 2);
        assert_near(test_stats(client)->rollbacks - rollbacks, has_predictor ? 0 : 120, 1);
        assert_in_sync(client, bed.room, 0);
    }
}

/* Returns how many were reported in the next second. */
static uint32_t collect_events(TestClient *client, NetEvent *events, uint32_t capacity)
{
    uint32_t count = 0;
    for (int ms = 0; ms < 1000; ms++) {
        testbed_run(&bed, 0.001);
        count += net_client_poll_events(client->net, NULL, NULL, events + count, capacity - count);
    }
    return count;
}

Test(client, an_own_event_is_predicted_and_then_verified_and_a_rivals_is_reported_once)
{
    TestClient *pair[] = {add_still(calm), add_still(calm)};
    NetEvent events[8];
    pair[0]->input[0] = SYNTHETIC_PRESS;
    cr_assert_eq(collect_events(pair[0], events, COUNT_OF(events)), 2);
    cr_assert(events[0].state == NET_EVENT_PREDICTED && events[0].is_first);
    cr_assert(events[1].state == NET_EVENT_VERIFIED && !events[1].is_first &&
              events[1].id == events[0].id && events[1].tick == true_state()->last_press_tick + 1);

    pair[1]->input[0] = SYNTHETIC_PRESS;
    cr_assert_eq(collect_events(pair[0], events, COUNT_OF(events)), 1);
    cr_assert(events[0].state == NET_EVENT_VERIFIED && events[0].is_first);
}

Test(client, an_event_whose_input_never_arrived_is_cancelled)
{
    TestClient *client = add_still(calm);
    NetEvent events[8];
    net_sim_set_conditions(client->def.transport, &(NetConditions){.loss_percent = 100}, &calm);
    client->input[0] = SYNTHETIC_PRESS;
    testbed_run(&bed, 0.02);
    client->input[0] = 0;
    cr_assert_eq(collect_events(client, events, COUNT_OF(events)), 2);
    cr_assert(events[0].state == NET_EVENT_PREDICTED && events[1].state == NET_EVENT_CANCELLED &&
              events[1].id == events[0].id);
}

static void let_go(void *input, const void *previous, uint32_t ticks_ahead)
{
    (void)previous;
    (void)ticks_ahead;
    *(uint8_t *)input = 0;
}

Test(client, the_predictor_is_not_asked_about_a_player_who_has_left)
{
    bed.game.predict_input = let_go;
    TestClient *pair[] = {add_still(calm), add_still(calm)};
    pair[1]->input[0] = 1;
    testbed_run(&bed, 1);
    net_client_leave(pair[1]->net);
    testbed_run(&bed, 2);
    uint64_t rollbacks = test_stats(pair[0])->rollbacks;
    testbed_run(&bed, 2);
    cr_assert(rollbacks > 0 && test_stats(pair[0])->rollbacks == rollbacks);
}

Test(client, a_repair_cancels_no_event_that_happened)
{
    bed.game.save_interval = 30;
    TestClient *client = add_still(calm);
    uint32_t reports[NET_EVENT_CANCELLED + 1] = {0};
    for (int tenth = 0; tenth < 140; tenth++) {
        client->input[0] = tenth < 120 && tenth % 2 == 0 ? SYNTHETIC_PRESS : 0;
        if (tenth % 30 == 10) {
            net_client_corrupt(client->net, synthetic_corrupt, NULL);
        }
        testbed_run(&bed, 0.1);
        for (NetEvent event; net_client_poll_events(client->net, NULL, NULL, &event, 1) > 0;) {
            reports[event.state]++;
        }
    }
    cr_assert_geq(test_stats(client)->repairs, 4);
    cr_assert(reports[NET_EVENT_VERIFIED] == 60 && reports[NET_EVENT_CANCELLED] == 0,
              "%u verified, %u cancelled", reports[NET_EVENT_VERIFIED],
              reports[NET_EVENT_CANCELLED]);
}

Test(client, with_no_trust_hook_it_insists_on_a_given_key)
{
    TestClient *right = testbed_add(&bed, calm);
    TestClient *wrong = testbed_add(&bed, calm);
    right->def.server_fingerprint = net_key_fingerprint(&bed.def.key.public_key);
    wrong->def.server_fingerprint = net_key_fingerprint(&right->def.key.public_key);
    testbed_run(&bed, 1);
    assert_in_sync(right, bed.room, 0);
    assert_failure(&test_status(wrong)->failure, NET_ERROR_UNTRUSTED,
                   right->def.server_fingerprint.text);
}

Test(client, one_that_is_away_keeps_its_slot_and_its_connection_and_is_back_at_once)
{
    TestClient *client = add_still(lossy);
    testbed_add(&bed, calm);
    net_client_set_away(client->net, true);
    uint64_t inputs = test_stats(client)->inputs_sent;
    for (int i = 0; i < 300; i++) {
        client->is_frozen = true;
        testbed_run(&bed, 0.25);
        client->is_frozen = false;
        testbed_run(&bed, 0.001);
    }
    cr_assert(net_room_presence(bed.room).away == 1 && test_stats(client)->inputs_sent == inputs);
    net_client_set_away(client->net, false);
    run_until(net_room_presence(bed.room).away == 0, 1);
    cr_assert_eq(test_stats(client)->resumes, 0);
    cr_assert_lt(test_stats(client)->late_inputs, 20);
    assert_in_sync(client, bed.room, 0);
}
