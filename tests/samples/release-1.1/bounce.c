/* Drops a ball on a floor and prints its bounces, then rolls back and gets the same world again.
 *
 *     cc bounce.c $(pkg-config --cflags --libs carom-physics)
 */
#include <carom/physics.h>

#include <stdio.h>
#include <stdlib.h>

static void check(PhysError error)
{
    if (error != PHYS_OK) {
        fprintf(stderr, "%s\n", phys_error_text(error));
        exit(1);
    }
}

static PhysScenery *make_scenery(void)
{
    PhysStaticDef floor = {
        .shape = phys_segment(phys_vec(-10, 0), phys_vec(10, 0)),
        .surface = {.restitution = 0.7f, .flags = PHYS_REPORT_CONTACTS},
    };
    PhysSceneryDef def = phys_scenery_def();
    def.statics = &floor;
    def.static_count = 1;

    size_t size = 0;
    PhysScenery *scenery = NULL;
    check(phys_scenery_size(&def, &size));
    check(phys_scenery_init(&def, malloc(size), size, &scenery));
    return scenery;
}

static PhysWorld *make_world(const PhysScenery *scenery)
{
    PhysWorldDef def = phys_world_def(scenery);
    def.settings.gravity = phys_vec(0, -14);

    size_t size = 0;
    PhysWorld *world = NULL;
    check(phys_world_size(&def, &size));
    check(phys_world_init(&def, malloc(size), size, &world));
    return world;
}

static uint64_t play(PhysWorld *world)
{
    for (int tick = 0; tick < 120; tick++) {
        check(phys_world_step(world, 1.0f / 60));
        PhysEvents events = phys_world_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            if (events.items[i].kind == PHYS_CONTACT_BEGIN) {
                printf("tick %d: a bounce with impulse %.2f\n", tick,
                       (double)events.items[i].impulse);
            }
        }
    }
    return phys_world_hash(world);
}

int main(void)
{
    PhysScenery *scenery = make_scenery();
    PhysWorld *world = make_world(scenery);
    PhysBodyDef ball = phys_body_def();
    ball.position = phys_vec(0, 3);
    check(phys_body_create(world, &ball, &(PhysBodyId){0}));

    unsigned char snapshot[256];
    size_t size = 0;
    check(phys_world_save(world, snapshot, sizeof snapshot, &size));
    uint64_t first = play(world);
    check(phys_world_restore(world, snapshot, size));
    bool is_same = play(world) == first;
    printf("from a snapshot of %zu bytes: %s\n", size,
           is_same ? "the same world" : "another world");

    free(world);
    free(scenery);
    return is_same ? 0 : 1;
}
