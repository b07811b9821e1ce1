#include "base/hash.h"
#include "tests/physics/fixture.h"
#include "tests/scenes/field.h"
#include "tests/scenes/jumble.h"

TestSuite(snapshot, .init = open_rig, .fini = close_rig);

static uint8_t bytes[48 * 1024];
static size_t size;

static void export_a_busy_world(void)
{
    for (Mutator mutator = jumble_build(&rig, 5); mutator.tick < 200;) {
        jumble_step(&mutator, rig.world);
    }
    cr_assert_leq(phys_snapshot_capacity(rig.world), sizeof bytes);
    must_succeed(phys_world_export(rig.world, bytes, sizeof bytes, &size));
}

Test(snapshot, ids_come_back_with_their_bodies_and_only_then)
{
    PhysBodyId first = add_ball(rig_seal(&rig), phys_vec(1, 2), still, dead);
    must_succeed(phys_world_save(rig.world, bytes, sizeof bytes, &size));
    cr_assert_eq(phys_world_hash(rig.world), hash_bytes(bytes, size, 0));
    must_succeed(phys_body_remove(rig.world, first));
    PhysBodyId second = add_ball(rig.world, phys_vec(3, 4), still, dead);
    cr_assert_eq(phys_body_get(rig.world, first, &(PhysBodyState){0}), PHYS_ERROR_STALE_ID);

    must_succeed(phys_world_restore(rig.world, bytes, size));
    assert_vec(position_of(first), 1, 2, 0);
    PhysBodyId listed = {0};
    cr_assert(phys_world_bodies(rig.world, &listed, 1) == 1 && listed.value == first.value);
    cr_assert_eq(phys_body_get(rig.world, second, &(PhysBodyState){0}), PHYS_ERROR_STALE_ID);
}

Test(snapshot, one_ball_takes_under_256_bytes_among_any_number_of_obstacles)
{
    static FieldRig field;
    size_t first_size = 0;
    for (uint32_t bays = 1; bays <= 10; bays += 9) {
        FieldScene scene = {"", 16, 15, false, 1, bays};
        field_open(&field, &scene);
        for (uint32_t tick = 0; tick < 6000; tick++) {
            if (tick % KICK_TICKS == 0) {
                field_kick_all(&field, tick);
            }
            must_succeed(phys_world_save(field.rig.world, bytes, 256, &size));
            first_size = first_size == 0 ? size : first_size;
            require(tick > 0 || size == first_size, "it grew with the obstacles");
            must_succeed(phys_world_step(field.rig.world, STEP_SECONDS));
        }
        rig_close(&field.rig);
    }
}

static void reject_difference(void *context, const PhysDifference *difference)
{
    (void)context;
    cr_assert_fail("%s[%u].%s differs", difference->section, difference->index, difference->field);
}

Test(snapshot, a_ball_takes_at_most_64_bytes_and_a_crowd_comes_back_whole)
{
    static FieldRig fields[2];
    const FieldScene *crowd = &standard_scenes[STANDARD_SCENES - 1];
    field_open(&fields[0], crowd);
    field_open(&fields[1], crowd);
    /* Nothing touches yet, so there are only the balls. */
    must_succeed(phys_world_save(fields[0].rig.world, bytes, (size_t)64 * crowd->balls, &size));
    for (uint32_t tick = 0; tick < 2 * KICK_TICKS; tick++) {
        if (tick % KICK_TICKS == 0) {
            field_kick_all(&fields[0], tick);
        }
        must_succeed(phys_world_step(fields[0].rig.world, STEP_SECONDS));
        must_succeed(phys_world_save(fields[0].rig.world, bytes, sizeof bytes, &size));
        must_succeed(phys_world_restore(fields[1].rig.world, bytes, size));
        phys_world_compare(fields[0].rig.world, fields[1].rig.world, reject_difference, NULL);
    }
    rig_close(&fields[0].rig);
    rig_close(&fields[1].rig);
}

static void assert_refused(PhysWorld *world, size_t length, PhysError expected)
{
    uint64_t hash = phys_world_hash(world);
    PhysError error = phys_world_import(world, bytes, length);
    require(error == expected && phys_world_hash(world) == hash, "%s", phys_error_text(error));
}

Test(snapshot, a_cut_altered_or_foreign_one_is_named_and_changes_nothing)
{
    export_a_busy_world();
    run(5);
    for (size_t length = 0; length < size + 9; length += 1 + (length + 1 == size)) {
        assert_refused(rig.world, length, PHYS_ERROR_SNAPSHOT_LENGTH);
    }
    for (size_t i = 0; i < size; i++) {
        /* The header starts with the layout, the scenery's hash, a serial number, counts, a size
         * and capacities. */
        static const PhysError by_word[] = {
            PHYS_ERROR_SNAPSHOT_LAYOUT,   PHYS_ERROR_SNAPSHOT_SCENERY, PHYS_ERROR_SNAPSHOT_SCENERY,
            PHYS_ERROR_SNAPSHOT_CHECKSUM, PHYS_ERROR_SNAPSHOT_LENGTH,  PHYS_ERROR_SNAPSHOT_LENGTH,
            PHYS_ERROR_SNAPSHOT_CAPACITY};
        bytes[i] ^= 4;
        assert_refused(rig.world, size,
                       i / 4 < COUNT_OF(by_word) ? by_word[i / 4] : PHYS_ERROR_SNAPSHOT_CHECKSUM);
        bytes[i] ^= 4;
    }
    rig.max_pairs = 200;
    PhysWorld *small = rig_new_world(&rig);
    assert_refused(small, size, PHYS_ERROR_SNAPSHOT_CAPACITY);
    cr_assert_eq(phys_world_restore(small, bytes, size - 8), PHYS_ERROR_SNAPSHOT_CAPACITY);
    cr_assert_eq(phys_world_restore(rig.world, bytes, size - 9), PHYS_ERROR_SNAPSHOT_LENGTH);
    cr_assert_eq(phys_world_export(rig.world, bytes, 60, &size), PHYS_ERROR_BAD_MEMORY);
    free(small);
}

/* Anyone can compute the checksum, so it is no defence. */
Test(snapshot, a_forged_one_is_refused_or_safe_to_step)
{
    static const uint32_t nasty[] = {0,          1,          0x7FC00000, 0x7F800000, 0xFF7FFFFF,
                                     0x467FFF00, 0x80008000, 0x58000000, 0xFFFF,     0x3A000000};
    static uint8_t forged[sizeof bytes + 1];
    export_a_busy_world();
    uint32_t random = 1;
    uint32_t counts[PHYS_ERROR_SNAPSHOT_CONTENT + 1] = {0};
    for (int round = 0; round < 4000; round++) {
        uint8_t *unaligned = memcpy(forged + 1, bytes, size);
        uint32_t word =
            round % 2 ? nasty[random_below(&random, COUNT_OF(nasty))] : random_next(&random);
        memcpy(unaligned + (size_t)4 * random_below(&random, (uint32_t)size / 4 - 2), &word,
               sizeof word);
        uint64_t checksum = hash_bytes(unaligned, size - 8, 0);
        memcpy(unaligned + size - 8, &checksum, sizeof checksum);
        PhysError error = phys_world_import(rig.world, unaligned, size);
        counts[error]++;
        if (error == PHYS_OK) {
            size_t after = 0;
            run(3);
            must_succeed(phys_world_export(rig.world, forged, sizeof forged, &after));
            require(phys_world_import(rig.world, forged, after) == PHYS_OK,
                    "round %d led to an impossible state", round);
        }
    }
    cr_assert(counts[PHYS_OK] > 500 && counts[PHYS_ERROR_SNAPSHOT_CONTENT] > 500);
}
