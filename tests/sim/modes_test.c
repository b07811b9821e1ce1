/* Every mode through the same netcode. */
#include "tests/sim/fixture.h"

TestSuite(modes, .init = open_sim, .fini = close_sim);

static Player *add_for(const char *table)
{
    return add_at(table, &bad_link);
}

Test(modes, two_people_play_on_each_table_and_agree)
{
    for (uint32_t i = 0; i < 2 * sim->catalog.count; i++) {
        add_for(sim->catalog.tables[i / 2]->spec.name);
    }
    sim_run(sim, 120);
    for (uint32_t i = 0; i < sim->player_count; i++) {
        cr_assert_eq(status_of(sim->players[i])->table->hash, sim->catalog.tables[i / 2]->hash);
        assert_played_cleanly(sim->players[i]);
        assert_agree(sim->players[i], sim->players[i ^ 1], 0, 7000);
    }
}

Test(modes, late_joiners_fill_a_running_arena_and_nobody_pauses)
{
    Player *first = add_for("octagon");
    sim_run(sim, 10);
    for (uint32_t seat = 1; seat < MAX_SEATS; seat++) {
        uint32_t played = sim_view(first).scoreboard.phase_ticks;
        Player *late = add_for("octagon");
        for (int tenth = 0; tenth < 40; tenth++) {
            Tick before = sim_view(first).tick;
            sim_run(sim, 0.1);
            require(sim_view(first).tick - before >= 5, "a pause");
        }
        cr_assert_eq(status_of(late)->seat, seat);
        assert_near(sim_view(first).scoreboard.phase_ticks - played, 4 * TICKS_PER_SECOND, 5);
    }
    sim_run(sim, 60);
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        assert_played_cleanly(sim->players[i]);
        assert_agree(first, sim->players[i], 0, 3600);
    }
}

Test(modes, a_client_plays_on_a_table_that_it_has_never_seen)
{
    Catalog stock;
    catalog_open(&stock);
    cr_assert_not_null(catalog_add_file(&sim->catalog, SOURCE_DIR "/tests/samples/table-1.json",
                                        false, &(Error){0}));
    Player *player = add_for("sample");
    player->config.catalog = &stock;
    sim_run(sim, 40);
    assert_played_cleanly(player);
    cr_assert_str_eq(status_of(player)->table->spec.name, "sample");
    catalog_close(&stock);
}

Test(modes, with_a_queue_the_winner_stays_on_and_the_loser_goes_last)
{
    sim->config.score_limit = 2;
    for (int i = 0; i < 4; i++) {
        text_copy(add_for("classic")->config.join.room, ROOM_CODE_SIZE, "club");
        sim_run(sim, 1.5);
    }
    Player *seated[] = {sim->players[0], sim->players[1]};
    Player *queue[] = {sim->players[2], sim->players[3]};
    for (int match = 0; match < 4; match++) {
        for (int tenth = 0; sim_view(seated[0]).scoreboard.phase != PHASE_RESULT; tenth++) {
            require(tenth < 3000, "no result");
            sim_run(sim, 0.1);
        }
        uint32_t winner = sim_view(seated[0]).scoreboard.winner;
        Player *loser = seated[1 - winner];
        sim_run(sim, 4.5);
        cr_assert(status_of(seated[winner])->seat == winner &&
                  status_of(queue[0])->seat == 1 - winner);
        cr_assert(status_of(loser)->seat == NO_SEAT && status_of(loser)->roster.queue_place == 2);
        seated[1 - winner] = queue[0];
        queue[0] = queue[1];
        queue[1] = loser;
    }
    for (int i = 0; i < 4; i++) {
        cr_assert_eq(stats_of(sim->players[i])->desyncs, 0);
        assert_agree(sim->players[0], sim->players[i], 0, 1500);
    }
}
