/* Prints the hashes of the golden scenes and matches. It needs only the physics, the game and libc,
 * so that scripts/determinism.sh can build it for any CPU. */
#include "game/golden.h"
#include "base/hash.h"
#include "game/race_table.h"
#include "game/table_load.h"
#include "tables/builtin.h"
#include "tests/scenes/field.h"
#include "tests/scenes/jumble.h"

#include <inttypes.h>
#include <stdio.h>

enum { FIELD_TICKS = 300, JUMBLES = 24, JUMBLE_TICKS = 300 };

static uint64_t chained(uint64_t chain, uint64_t hash)
{
    return hash_bytes(&hash, sizeof hash, chain);
}

static uint64_t hash_field(const FieldScene *scene)
{
    static FieldRig field;
    field_open(&field, scene);
    uint64_t chain = 0;
    for (uint32_t tick = 0; tick < FIELD_TICKS; tick++) {
        if (tick % KICK_TICKS == 0) {
            field_kick_all(&field, tick);
        }
        must_succeed(phys_world_step(field.rig.world, STEP_SECONDS));
        chain = chained(chain, phys_world_hash(field.rig.world));
    }
    rig_close(&field.rig);
    return chain;
}

static uint64_t hash_jumbles(void)
{
    uint64_t chain = 0;
    for (uint32_t seed = 0; seed < JUMBLES; seed++) {
        Rig rig = rig_open();
        for (Mutator mutator = jumble_build(&rig, seed); mutator.tick < JUMBLE_TICKS;) {
            chain = chained(chain, jumble_step(&mutator, rig.world));
        }
        rig_close(&rig);
    }
    return chain;
}

/* bare_wasm.js builds this one too, through the engine's own exports. */
static uint64_t hash_drop(void)
{
    Rig rig = rig_open();
    rig.gravity = phys_vec(0, -14);
    rig_add(&rig, phys_circle(phys_vec(0, 0), 2), (PhysSurface){.restitution = 0.5f});
    add_ball(rig_seal(&rig), phys_vec(0, 4), phys_vec(0, 0), (PhysSurface){0});
    for (int tick = 0; tick < 300; tick++) {
        must_succeed(phys_world_step(rig.world, STEP_SECONDS));
    }
    uint64_t hash = phys_world_hash(rig.world);
    rig_close(&rig);
    return hash;
}

static void print_hash(const char *name, uint64_t hash)
{
    printf("%s %016" PRIx64 "\n", name, hash);
}

int main(void)
{
    print_hash("drop", hash_drop());
    for (size_t i = 0; i < STANDARD_SCENES; i++) {
        print_hash(standard_scenes[i].name, hash_field(&standard_scenes[i]));
    }
    print_hash("jumbles", hash_jumbles());
    for (size_t i = 0; i < builtin_table_count; i++) {
        Table *table = table_load(builtin_tables[i], &(TableFault){0});
        if (table == NULL) {
            return 1;
        }
        print_hash(table->spec.name, golden_match(table, GOLDEN_TICKS));
        Table *race = race_table_make(table);
        if (race != NULL) {
            print_hash(race->spec.name, golden_match(race, GOLDEN_TICKS));
        }
        table_free(race);
        table_free(table);
    }
    return 0;
}
