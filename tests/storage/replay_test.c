#include "game/match.h"
#include "game/netcode.h"
#include "replay/record.h"
#include "replay/recorder.h"
#include "replay/verify.h"
#include "tests/sim/fixture.h"
#include "tests/storage/replay_fixture.h"

#include <stdlib.h>

static ByteWriter file;
static Replay *replay;
static Error error;

static void clean_up(void)
{
    free(file.data);
    replay_free(replay);
    close_sim();
}

TestSuite(replay, .init = open_sim, .fini = clean_up);

static Replay *load(Bytes bytes)
{
    replay_free(replay);
    return replay = replay_load(bytes, &error);
}

static void record_file(const char *table, uint32_t score_limit, double seconds)
{
    free(file.data);
    file = record_match(table, 1, score_limit, seconds);
    cr_assert_not_null(load(written_bytes(&file)), "%s", error.text);
}

static bool verifies(void)
{
    return replay_verify(replay, sim->catalog.simulation_id, &error);
}

/* Returns whether the score limit ended the match. An arena's heat can run out of time first. */
static bool check_whole_match(const char *table, uint32_t seed)
{
    enum { SCORE_LIMIT = 2 };
    free(file.data);
    file = record_match(table, seed, SCORE_LIMIT, 900);
    cr_assert(load(written_bytes(&file)) != NULL && verifies(), "%s: %s", table, error.text);
    cr_assert(!replay_describe_faults(replay, error.text, sizeof error.text), "%s", error.text);
    cr_assert(strstr(replay->names[0], "Player") != NULL &&
              strstr(replay->names[1], "Player") != NULL);
    const Scoreboard *result = &replay->scoreboard;
    cr_assert_eq(result->phase, PHASE_RESULT);
    return result->winner != NO_SEAT && result->seats[result->winner].score >= SCORE_LIMIT;
}

Test(replay, a_lossy_match_verifies_in_every_mode_and_ends_with_its_result)
{
    static const char *const tables[] = {"classic", "orchard", "harbor",
                                         "ridge",   "octagon", "heist-race"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const char *table = tables[i];
        for (uint32_t seed = 1; !check_whole_match(table, seed); seed++) {
            cr_assert_lt(seed, 4, "nobody reaches the score limit on %s", table);
        }
        cr_assert_geq(replay->mark_count, 2, "%s", table);
    }
}

Test(replay, it_shows_the_world_to_a_sixteenth_of_a_pixel)
{
    record_file("ridge", 0, 20);
    World *world = world_create(replay->table, &(MatchSettings){0});
    cr_assert_null(world_import(world, replay_chunk(replay, 0)->keyframe));
    for (uint32_t position = 0, row = 0; position < replay->tick_count; position++) {
        const Chunk *chunk = replay_seek(replay, position, &row);
        const View *shown = &chunk->views[row];
        View truth;
        Events events;
        match_step(world, &chunk->inputs[row], &events);
        view_of_world(world, &truth);
        require(shown->tick == truth.tick && chunk->events[row].count == events.count &&
                    memcmp(shown->lamps, truth.lamps, 2) == 0 &&
                    fabsf(shown->movers[1].angle - truth.movers[1].angle) < 0.002f,
                "at %u", position);
        for (int i = 0; i < MAX_BALLS; i++) {
            PhysVec off = phys_sub(shown->balls[i].position, truth.balls[i].position);
            require(fmaxf(fabsf(off.x), fabsf(off.y)) <= 0.5f / STEPS_PER_PIXEL, "at %u", position);
        }
    }
    world_free(world);
}

/* Loads the file again with one chunk changed, and its checksum right. */
static void forge(uint32_t index, void (*alter)(Chunk *chunk, uint32_t row), uint32_t row)
{
    static Chunk chunk;
    static uint8_t buffer[1 << 20];
    ByteWriter forged = BYTE_WRITER(buffer);
    Encoder *encoder = encoder_create();
    load(written_bytes(&file));
    Bytes piece = encoder_header(encoder, replay->header, replay->table);
    write_bytes(&forged, piece.data, piece.size);
    for (uint32_t i = 0; i < replay->chunk_count; i++) {
        chunk = *replay_chunk(replay, i);
        if (i == index) {
            alter(&chunk, row);
        }
        piece = encoder_chunk(encoder, &chunk, replay->table);
        write_bytes(&forged, piece.data, piece.size);
    }
    encoder_free(encoder);
    load(written_bytes(&forged));
}

static void alter_input(Chunk *chunk, uint32_t row)
{
    chunk->inputs[row].seats[row % 2].axis ^= 1;
}

static void alter_score(Chunk *chunk, uint32_t row)
{
    chunk->views[row].scoreboard.seats[0].score++;
}

static void alter_chain(Chunk *chunk, uint32_t row)
{
    chunk->head.chain += row;
}

static void alter_winner(Chunk *chunk, uint32_t row)
{
    chunk->views[row].scoreboard.winner = 2;
}

Test(replay, an_altered_input_fails_on_its_very_tick_and_so_does_anything_else)
{
    record_file("classic", 0, 5);
    for (uint32_t row = 0; row < SEGMENT_TICKS; row++) {
        char tick[32];
        forge(1, alter_input, row);
        text_format(tick, sizeof tick, "at tick %u ", replay->first_tick + SEGMENT_TICKS + row);
        require(!verifies() && strstr(error.text, tick) != NULL, "row %u: %s", row, error.text);
    }
    forge(1, alter_chain, 0);
    cr_assert(verifies());
    forge(1, alter_chain, 1);
    cr_assert(!verifies() && strstr(error.text, "chain") != NULL);
    forge(2, alter_score, 7);
    cr_assert(!verifies() && strstr(error.text, "view") != NULL);
    forge(1, alter_winner, 7);
    cr_assert_eq(replay->damage_count, 1, "no such seat");
}

Test(replay, cut_at_any_byte_it_plays_and_verifies_up_to_the_cut)
{
    record_file("classic", 0, 5);
    size_t ends[4];
    uint32_t chunks = replay->chunk_count;
    cr_assert(chunks >= 3 && chunks <= COUNT_OF(ends));
    size_t header_end = (size_t)(replay->chunks[0].packed.data - replay->file) - RECORD_HEAD_BYTES;
    for (uint32_t i = 0; i < chunks; i++) {
        ends[i] =
            (size_t)(replay->chunks[i].packed.data - replay->file) + replay->chunks[i].packed.size;
    }
    for (size_t size = 0, whole = 0; size < file.size; size++) {
        whole += whole < chunks && size == ends[whole];
        if (load((Bytes){file.data, size}) == NULL) {
            require(size < header_end &&
                        strstr(error.text, size < 8 ? "not a Carom replay" : "cut short") != NULL,
                    "%zu: %s", size, error.text);
        } else {
            require(replay->is_cut && replay->damage_count == 0 && replay->chunk_count == whole &&
                        (size % 64 != 0 || verifies()),
                    "at %zu", size);
        }
    }
    replay_describe_faults(replay, error.text, sizeof error.text);
    cr_assert_str_eq(error.text, "the file is cut short at 0:05");
}

Test(replay, damage_to_any_byte_of_a_chunk_is_named_and_costs_only_that_chunk)
{
    record_file("classic", 0, 5);
    uint32_t ticks = replay->tick_count;
    size_t first = (size_t)(replay->chunks[1].packed.data - replay->file) - RECORD_HEAD_BYTES;
    size_t end = first + RECORD_HEAD_BYTES + replay->chunks[1].packed.size;
    for (size_t at = first; at < end; at++) {
        file.data[at] ^= 0x04;
        load(written_bytes(&file));
        file.data[at] ^= 0x04;
        require(replay != NULL && !replay->is_cut && replay->tick_count == ticks - SEGMENT_TICKS &&
                    replay->damage_count == 1 && replay->damage[0].first_byte == first &&
                    replay->damage[0].end_byte == end,
                "at %zu", at);
    }
    replay_describe_faults(replay, error.text, sizeof error.text);
    assert_contains(error.text, "chunk 2, at 0:01, is damaged and skipped");
    cr_assert_not(verifies());
    assert_contains(error.text, "chunk 2 is damaged");
}

Test(replay, a_chunk_that_is_missing_or_doubled_is_noticed)
{
    record_file("classic", 0, 5);
    size_t first = (size_t)(replay->chunks[1].packed.data - replay->file) - RECORD_HEAD_BYTES;
    size_t end = first + RECORD_HEAD_BYTES + replay->chunks[1].packed.size;
    for (int is_doubled = 0; is_doubled < 2; is_doubled++) {
        static uint8_t buffer[1 << 16];
        ByteWriter spliced = BYTE_WRITER(buffer);
        size_t rest = is_doubled ? first : end;
        write_bytes(&spliced, file.data, is_doubled ? end : first);
        write_bytes(&spliced, file.data + rest, file.size - rest);
        cr_assert(!replay_is_complete(load(written_bytes(&spliced))) && verifies() == !is_doubled);
        replay_describe_faults(replay, error.text, sizeof error.text);
        assert_contains(error.text, "ticks are missing at 0:0");
    }
}

Test(replay, what_cannot_be_played_at_all_says_why)
{
    record_file("classic", 0, 1);
    cr_assert_null(load((Bytes){(const uint8_t *)"{\"format\": 1}", 13}));
    cr_assert_str_eq(error.text, "it is not a Carom replay");
    file.data[40]++;
    cr_assert_null(load(written_bytes(&file)));
    assert_contains(error.text, "header, which holds the table, is damaged");
    file.data[8]++;
    cr_assert_null(load(written_bytes(&file)));
    assert_contains(error.text, "format 3, from a newer release");
}

Test(replay, a_three_minute_duel_takes_at_most_150_kb)
{
    record_file("ridge", MAX_SCORE_LIMIT, 180);
    cr_assert_geq(replay->tick_count, 180 * TICKS_PER_SECOND);
    cr_assert_leq(file.size, 150000);
}

static Recorder recorder;

static void pour(void *context, Bytes piece)
{
    write_bytes(context, piece.data, piece.size);
}

static void on_verified(void *context, const World *before, const TickInputs *inputs, uint64_t hash)
{
    recorder_add(&recorder, before, inputs, hash, &status_of(context)->roster);
}

Test(replay, a_clients_recording_verifies_across_a_desync_an_outage_and_a_rematch)
{
    file = (ByteWriter){malloc(1 << 20), 1 << 20};
    recorder = (Recorder){{.simulation_id = sim->catalog.simulation_id}, pour, &file};
    sim->config.live.score_limit = 4;
    Player *player = sim_add(sim, &bad_link);
    player->config.hashes.verified = on_verified;
    sim_add(sim, &bad_link);
    sim_run(sim, 6);
    sim_corrupt(player, (Corruption){netcode_corrupt_ball});
    sim_run(sim, 2);
    set_conditions(player->config.transport, &outage);
    sim_run(sim, 3);
    set_conditions(player->config.transport, &bad_link);
    run_until(player->frame.view.scoreboard.phase == PHASE_RESULT, 300);
    run_until(player->frame.view.scoreboard.phase == PHASE_PLAY, 20);
    sim_run(sim, 2);

    ByteWriter latest = recorder_latest_match(&recorder);
    cr_assert(load(written_bytes(&latest)) != NULL && verifies() && !replay->is_cut);
    assert_near(replay->tick_count, 2 * TICKS_PER_SECOND, 20);
    free(latest.data);
    recorder_close(&recorder);
    cr_assert(load(written_bytes(&file)) != NULL && verifies() && !replay->is_cut, "%s",
              error.text);
    cr_assert(replay->mark_count >= 3 && stats_of(player)->repairs == 1);
}
