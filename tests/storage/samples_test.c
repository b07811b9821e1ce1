/* Files that every later release must open. Those of format 1 were written by a build whose balls
 * bounce differently, so no release has their simulation id. Never make them anew. */
#include "client/present/playback.h"
#include "replay/verify.h"
#include "tests/storage/fixture.h"

TestSuite(samples, .init = open_world, .fini = close_world);

#define SAMPLES SOURCE_DIR "/tests/samples/"

/* Each line has a position, two scores, and where that build's world had the first two balls. */
Test(samples, the_replay_plays_as_it_was_recorded_and_says_why_it_cannot_be_verified)
{
    Error error;
    Replay *replay = replay_open(SAMPLES "replay-1.carom", &error);
    cr_assert(replay != NULL && !replay->is_cut && replay->damage_count == 0, "%s", error.text);
    cr_assert(strcmp(replay->names[0], "Ada") == 0 && strcmp(replay->names[1], "Лев") == 0);
    Playback playback = playback_start(replay);
    char *truth = file_read_text(SAMPLES "replay-1.txt", 1 << 16, &error);
    uint32_t lines = 0;
    for (char *at = truth; *at != '\0'; at++, lines++) {
        Frame frame;
        playback_seek(&playback, strtod(at, &at));
        playback_frame(&playback, &frame);
        for (int seat = 0; seat < 2; seat++) {
            cr_assert_eq(frame.view.scoreboard.seats[seat].score, strtoul(at, &at, 10));
        }
        for (int ball = 0; ball < 2; ball++) {
            PhysVec place = {strtof(at, &at), 0};
            place.y = strtof(at, &at);
            assert_near(phys_length(phys_sub(frame.view.balls[ball].position, place)), 0, 0.046);
        }
    }
    cr_assert(lines > 30 && replay->mark_count == 3);
    cr_assert_not(replay_verify(replay, sim->catalog.simulation_id, &error));
    assert_contains(error.text, "whose physics or rules differ");
    free(truth);
    replay_free(replay);
}

Test(samples, a_replay_of_format_2_has_its_missions_its_points_and_its_ramps)
{
    Error error;
    Replay *replay = replay_open(SAMPLES "replay-2.carom", &error);
    cr_assert(replay != NULL && replay_is_complete(replay), "%s", error.text);
    uint32_t points = 0;
    uint32_t lit_shots = 0;
    float highest = 0;
    for (uint32_t position = 0, row = 0; position < replay->tick_count; position++) {
        const Chunk *chunk = replay_seek(replay, position, &row);
        for (uint32_t i = 0; i < chunk->events[row].count; i++) {
            points += chunk->events[row].items[i].points;
        }
        lit_shots |= chunk->views[row].missions[0].lit_shots;
        highest = fmaxf(highest, chunk->views[row].balls[0].height);
    }
    cr_assert(replay->scoreboard.seats[0].score == 6160 &&
              replay->scoreboard.seats[1].score == 3000);
    cr_assert_eq(points, 6160 + 3000);
    cr_assert(highest == 1 && lit_shots != 0);
    replay_free(replay);
}

static Player *pair[2];

/* The two players of the sample's room come back to it. */
static void start_from_sample(const char *path)
{
    ByteWriter sample = contents_of(path);
    put_file(in_scratch("carom.db").text, written_bytes(&sample));
    free(sample.data);
    start_server();
    for (uint8_t i = 2; i-- > 0;) {
        pair[i] = sim_add(sim, &(NetConditions){.rtt_ms = 50});
        pair[i]->config.key = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, (uint8_t)(i + 1)});
        pair[i]->config.join = (Join){.room = "SAMPLE", .join_only = true};
    }
}

Test(samples, the_database_keeps_its_results_and_its_room_resumes_with_its_seats_and_scores)
{
    start_from_sample(SAMPLES "database-1.db");
    Player *newcomer = add_at("orchard", &(NetConditions){0});
    sim_run(sim, 1);
    View view = sim_view(pair[0]);
    cr_assert(status_of(pair[0])->seat == 0 && status_of(pair[1])->seat == 1 &&
              status_of(pair[0])->room.resumed);
    cr_assert(view.scoreboard.seats[0].score == 1 && view.scoreboard.seats[1].score == 2);
    cr_assert_eq(sim_view(newcomer).scoreboard.high_score, 4420);
    cr_assert_eq(
        ask("SELECT score FROM results JOIN result_seats USING (match_id) WHERE name = 'Grace'"),
        4420);
    cr_assert(ask("SELECT count(*) FROM result_seats WHERE is_rated OR has_left") == 0 &&
              ask("SELECT count(*) FROM results WHERE outcome != 'played'") == 0 &&
              ask("SELECT count(*) FROM ratings") == 0);
    sim_run(sim, 30);
    assert_played_cleanly(pair[0]);
}

Test(samples, a_database_of_format_3_keeps_its_ratings_and_its_lobby)
{
    start_from_sample(SAMPLES "database-3.db");
    sim_run(sim, 3);
    const Roster *roster = &status_of(pair[1])->roster;
    cr_assert(roster->phase == ROOM_LOBBY && roster->is_locked && roster->member_count == 2);
    cr_assert(status_is_host(status_of(pair[1])) && roster->own.wins == 1);
    cr_assert(roster->setup.bot_level == 1 && roster->setup.score_limit == 5);
    cr_assert_str_eq(status_of(pair[0])->table->spec.name, "ridge");
    cr_assert_str_eq(pair[0]->chat.text, "gg");
    cr_assert_eq(ask("SELECT rating FROM ratings WHERE name = 'Лев'"), 1662);
    cr_assert_eq(ask("SELECT wins FROM rivals WHERE name = 'Ada'"), 2);
}
