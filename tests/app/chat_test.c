#include "client/app/status/chat_log.h"
#include "client/app/status/net_history.h"
#include "tests/sim/fixture.h"

TestSuite(room, .init = open_sim, .fini = close_sim);

static void send_and_log(ChatLog *log, Player *receiver, Player *sender, const char *text)
{
    uint32_t heard = receiver->lines_heard;
    cr_assert(client_say(sender->client, text, &(Error){0}));
    run_until(receiver->lines_heard > heard, 2);
    chat_log_add(log, &receiver->chat, sim->now_us);
}

Test(room, a_mute_goes_by_the_key_and_not_by_the_name)
{
    static ChatLog log;
    Player *players[3];
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = add_at("octagon", &(NetConditions){0});
        text_copy(players[i]->config.join.name, NAME_SIZE, "Twin");
    }
    sim_run(sim, 1);
    send_and_log(&log, players[0], players[0], "mine");
    send_and_log(&log, players[0], players[1], "rude");
    send_and_log(&log, players[0], players[2], "kind");
    cr_assert_eq(log.sender_count, 2, "nobody mutes themselves");
    log.senders[0].is_muted = true;

    text_copy(players[1]->config.join.name, NAME_SIZE, "Someone else");
    sim_restart(players[1], &(NetConditions){0});
    sim_run(sim, 1);
    send_and_log(&log, players[0], players[1], "rude again");
    cr_assert_str_eq(chat_log_line(&log, 0)->chat.text, "kind");
    cr_assert_str_eq(chat_log_line(&log, 1)->chat.text, "mine");
    cr_assert_null(chat_log_line(&log, 2));
}

Test(room, the_net_graph_measures_the_link_and_blames_the_right_one)
{
    static NetHistory history;
    Player *good = sim_add(sim, &(NetConditions){30});
    Player *bad = sim_add(sim, &(NetConditions){200, .loss_percent = 10});
    for (int i = 0; i < 500; i++) {
        sim_run(sim, 0.02);
        net_history_update(&history, status_of(bad), sim->now_us);
    }
    assert_near(net_history_mean(&history, NET_ROUND_TRIP), 200, 25);
    assert_near(net_history_mean(&history, NET_LOSS), 10, 7);
    assert_near(net_history_mean(&history, NET_LEAD), 15, 3);
    char diagnosis[256];
    cr_assert(net_diagnose(status_of(good), diagnosis, sizeof diagnosis));
    assert_contains(diagnosis, "The link of Player 2 is the weak one");
    cr_assert(net_diagnose(status_of(bad), diagnosis, sizeof diagnosis));
    assert_contains(diagnosis, "Your link is the weak one");
}
