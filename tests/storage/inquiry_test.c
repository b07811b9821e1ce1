/* What a player asks a server: its boards, and a replay that they name. */
#include "replay/verify.h"
#include "tests/storage/fixture.h"

TestSuite(inquiry, .init = open_world, .fini = close_world);

static Player *pair[2];

/* Ben is behind when he leaves, and Cy is waiting for a seat. */
static void play_a_forfeit(void)
{
    start_server();
    for (int i = 0; i < 3; i++) {
        Player *player = sim_add(sim, &bad_link);
        text_copy(player->config.join.name, NAME_SIZE, (const char *[]){"Ada", "Ben", "Cy"}[i]);
        if (i > 0) {
            text_copy(player->config.join.room, ROOM_CODE_SIZE, status_of(pair[0])->room.room);
        }
        pair[i % 2] = i < 2 ? player : pair[0];
        run_until(player->client != NULL && status_of(player)->phase == NET_PHASE_RUNNING, 10);
    }
    pair[1]->holds_still = true;
    run_until(pair[0]->frame.view.scoreboard.seats[0].score == 2, 120);
    client_leave(pair[1]->client);
    run_until(status_of(pair[0])->result.outcome == OUTCOME_FORFEIT, 5);
    sim_run(sim, 5);
    await_writer(ask("SELECT count(*) FROM results WHERE outcome = 'forfeit'") == 1);
}

/* The reader works in real time, so virtual time passes only slowly while this waits. */
static const Player *ask_as(const Player *player, const char *replay)
{
    Player *asker = sim_add(sim, &bad_link);
    asker->config.key = player->config.key;
    asker->config.join.has_question = true;
    text_copy(asker->config.join.question.replay, sizeof asker->config.join.question.replay,
              replay);
    sim_run(sim, 0.001);
    await_writer((archive_report(archive, sim->server), sim_run(sim, 0.002),
                  status_of(asker)->phase == NET_PHASE_ENDED));
    return asker;
}

static Bytes answer_of(const Player *asker)
{
    const AnswerBuffer *answer = client_answer(asker->client);
    cr_assert(answer->is_whole, "%s", status_of(asker)->error.text);
    return (Bytes){answer->data, answer->size};
}

Test(inquiry, a_forfeit_is_rated_and_listed_and_its_replay_names_the_leaver)
{
    play_a_forfeit();
    static Board board;
    Bytes rest = answer_of(ask_as(pair[0], ""));
    cr_assert(answer_next_board(&rest, &board) && board.kind == BOARD_HISTORY);
    const BoardRow last = board.rows[0];
    cr_assert(last.outcome == OUTCOME_FORFEIT && last.wins == 1 && last.is_rated);
    cr_assert_str_eq(last.name, "Ben");
    assert_running(pair[0]);
    const RatingChange *told = &status_of(pair[0])->saved.ratings[0];
    assert_near(told->after - told->before, last.rating, 0.01);

    Error error;
    Replay *replay = replay_load(answer_of(ask_as(pair[1], last.replay)), &error);
    cr_assert(replay != NULL && replay_verify(replay, sim->catalog.simulation_id, &error), "%s",
              error.text);
    cr_assert(strcmp(replay->names[1], "Ben") == 0 && replay->left_seats == 2);
    replay_free(replay);
}

Test(inquiry, a_name_that_is_no_replays_gets_no_file)
{
    play_a_forfeit();
    const char *const names[] = {"gone.carom", "../carom.db", "..", "/etc/hostname"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Player *asker = ask_as(pair[1], names[i]);
        assert_contains(status_of(asker)->error.text, "no longer has that replay");
        cr_assert_eq(client_answer(asker->client)->size, 0);
    }
}
