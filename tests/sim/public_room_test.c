/* Quick match, and the rooms that run by themselves. */
#include "tests/sim/room_fixture.h"

#include "game/mode.h"

TestSuite(public_room, .init = open_sim_for_rooms, .fini = close_sim);

static Player *add_stranger(const char *name)
{
    Player *player = sim_add(sim, &good_link);
    player->config.join.is_always_ready = false;
    return arrive(player, name);
}

Test(public_room, a_bot_plays_until_someone_comes_and_that_match_is_not_rated)
{
    Player *ada = add_stranger("Ada");
    await_phase(ada, ROOM_MATCH, 5);
    sim_run(sim, 5);
    cr_assert_not(roster_of(ada)->is_rated);
    Player *ben = add_stranger("Ben");
    await_phase(ben, ROOM_COUNTDOWN, 1);
    cr_assert(sim->storage.result.outcome == OUTCOME_ABANDONED && sim->storage.results == 1);
    await_phase(ben, ROOM_MATCH, 5);
    sim_run(sim, 0.5);
    cr_assert(share_a_room(ada, ben) && roster_of(ada)->is_rated);
}

Test(public_room, active_players_meet_each_other_and_not_someone_idle)
{
    give_up(add_stranger("Idle"));
    sim_run(sim, 8);
    Player *ada = add_stranger("Ada");
    sim_run(sim, 2);
    Player *ben = add_stranger("Ben");
    cr_assert(share_a_room(ada, ben) && !share_a_room(ada, sim->players[0]));
}

Test(public_room, someone_who_was_paired_with_a_no_show_gets_the_next_who_plays)
{
    give_up(add_stranger("Idle"));
    Player *ada = add_stranger("Ada");
    Player *ben = add_stranger("Ben");
    cr_assert(share_a_room(ada, sim->players[0]) && !share_a_room(ada, ben));
    run_until(share_a_room(ada, ben) && roster_of(ada)->is_rated &&
                  roster_of(ada)->phase == ROOM_MATCH,
              30);
    cr_assert(status_of(sim->players[0])->seat == NO_SEAT && stats_of(ben)->resumes == 0);
}

Test(public_room, an_idle_player_is_made_to_watch_and_can_take_a_seat_again)
{
    sim->config.live.idle_seconds = 10;
    sim->config.live.score_limit = 50;
    Player *ada = add_stranger("Ada");
    Player *ben = add_stranger("Ben");
    sim_run(sim, 10);
    give_up(ben);
    run_until(status_of(ben)->seat == NO_SEAT, 12);
    sim_run(sim, 1);
    assert_contains(ben->chat.text, "You did not move");
    cr_assert(sim->storage.result.outcome == OUTCOME_FORFEIT && status_of(ada)->seat == 0);
    assert_followed(ben, COMMAND(sit, true));
    run_until(status_of(ben)->seat == 1, 5);
}

static int32_t rating_in_name(void *context, const char *mode, const NetPublicKey *key)
{
    (void)context;
    (void)mode;
    for (uint32_t i = 0; i < sim->player_count; i++) {
        if (memcmp(key, &sim->players[i]->config.key.public_key, sizeof *key) == 0) {
            return (int32_t)strtol(sim->players[i]->config.join.name, NULL, 10);
        }
    }
    return 0;
}

/* By its code, so that quick match does not move them to a rival. */
static Player *add_friend_of(const Player *opener, const char *name)
{
    Player *player = sim_add(sim, &good_link);
    text_copy(player->config.join.room, ROOM_CODE_SIZE, status_of(opener)->room.room);
    return arrive(player, name);
}

/* Each name is its player's rating. */
Test(public_room, of_two_who_wait_a_newcomer_gets_the_nearer_in_rating)
{
    for (int is_strong = 0; is_strong < 2; is_strong++) {
        sim->config.storage.rating = rating_in_name;
        Player *weak = add_friend_of(add_stranger("1"), "1200");
        Player *strong = add_friend_of(add_stranger("2"), "1900");
        sim_run(sim, 10);
        leave(sim->players[0]);
        leave(sim->players[2]);
        sim_run(sim, 1);
        Player *newcomer = add_stranger(is_strong ? "1750" : "1300");
        cr_assert(share_a_room(newcomer, is_strong ? strong : weak) && !share_a_room(weak, strong));
        close_sim();
        open_sim_for_rooms();
    }
}

static const char *other_table(const Player *player)
{
    const ClientStatus *status = status_of(player);
    for (uint32_t i = 0; i < status->table_count; i++) {
        if (strcmp(status->tables[i].mode, status->table->spec.mode->name) == 0 &&
            strcmp(status->tables[i].name, status->table->spec.name) != 0) {
            return status->tables[i].name;
        }
    }
    cr_assert_fail("the mode has one table");
    return NULL;
}

Test(public_room, the_next_table_is_the_one_that_the_players_vote_for)
{
    sim->config.live.score_limit = 1;
    Player *ada = arrive(add_at("orchard", &good_link), "Ada");
    ToServer vote = {.which_kind = ToServer_vote_tag};
    await_phase(ada, ROOM_MATCH, 5);
    text_copy(vote.kind.vote, sizeof vote.kind.vote, other_table(ada));
    assert_refused(ada, &vote, "the vote is after the match");
    await_phase(ada, ROOM_RESULT, 900);
    assert_refused(ada, COMMAND(vote, "classic"), "no such table for pinball");
    assert_followed(ada, &vote);
    await_phase(ada, ROOM_COUNTDOWN, 15);
    sim_run(sim, 0.5);
    cr_assert_str_eq(status_of(ada)->table->spec.name, vote.kind.vote);
}

static double seconds_of_result(Player *player, const ToServer *then)
{
    await_phase(player, ROOM_RESULT, 300);
    int64_t start_us = sim->now_us;
    assert_followed(player, then);
    await_phase(player, ROOM_COUNTDOWN, 60);
    return (double)(sim->now_us - start_us) / SECOND_US;
}

Test(public_room, the_result_stays_longer_for_someone_who_is_typing_and_less_when_all_are_ready)
{
    sim->config.live.idle_seconds = 0;
    Player *ada = add_stranger("Ada");
    give_up(ada);
    assert_near(seconds_of_result(ada, COMMAND(typing, true)), 45, 0.5);
    assert_near(seconds_of_result(ada, COMMAND(typing, false)), 12, 0.5);
    assert_near(seconds_of_result(ada, COMMAND(ready, true)), 3, 0.5);
}
