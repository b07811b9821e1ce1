/* A snapshot blob, after the number of its table. What is accepted is played. */
#include "game/match.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"

void fuzz_run(Bytes input)
{
    ByteReader reader = {input};
    World *world = must_have(world_create(read_table(&reader), &(MatchSettings){0}));
    ByteWriter blob = with_checksum(reader.rest);
    if (world_import(world, written_bytes(&blob)) == NULL) {
        exercise_world(world);
    }
    free(blob.data);
    world_free(world);
}

void fuzz_write_seeds(void)
{
    static uint8_t buffer[MAX_SEED_BYTES];
    for (uint32_t i = 0; i < 4 * fuzz_catalog.count; i++) {
        World *world = world_in_play(fuzz_catalog.tables[i % fuzz_catalog.count],
                                     160 + 400 * (i / fuzz_catalog.count));
        Bytes blob = world_export(world, buffer);
        write_uint(&seed, i, 1);
        write_bytes(&seed, blob.data, blob.size);
        seed_keep();
        world_free(world);
    }
}
