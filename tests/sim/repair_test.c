/* Desyncs. */
#include "game/netcode.h"
#include "tests/sim/fixture.h"

#include "game/mode_list.h"

TestSuite(repair, .init = open_sim, .fini = close_sim);

Test(repair, a_corrupted_world_is_reported_and_repaired_once_whenever_it_happens)
{
    Player *victim = sim_add(sim, &bad_link);
    Player *other = sim_add(sim, &bad_link);
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    sim_run(sim, 2);
    for (uint64_t round = 1; round <= 40; round++) {
        sim_corrupt(victim, (Corruption){netcode_corrupt_ball});
        sim_run(sim, 2.11);
        cr_assert(stats_of(victim)->desyncs == round && stats_of(victim)->repairs == round);
        const NetDifference *first = &victim->report.differences[0];
        cr_assert(victim->report.is_compared);
        assert_contains(first->name, "].position.x");
        assert_near(first->actual - first->correct, 1, 0.001);
        assert_agree(victim, other, victim->last_tick - 40, 30);
    }
    assert_played_cleanly(other);
    cr_assert_eq(server_stats(sim->server)->repairs, 40);
    cr_assert_lt(stats_of(victim)->late_inputs * 100, stats_of(victim)->inputs_sent);
}

Test(repair, repairs_are_rate_limited)
{
    Player *victim = sim_add(sim, &(NetConditions){0});
    sim_run(sim, 1);
    for (int i = 0; i < 100; i++) {
        sim_corrupt(victim, (Corruption){netcode_corrupt_ball});
        sim_run(sim, 0.1);
    }
    assert_near(stats_of(victim)->repairs, 3 + 10, 1);
    sim_run(sim, 3);
    cr_assert_eq(stats_of(victim)->repairs, stats_of(victim)->desyncs);
}

Test(repair, a_flood_of_messages_is_not_dropped_in_silence)
{
    Player *player = sim_add(sim, &(NetConditions){0});
    sim_run(sim, 4);
    for (int line = 0; line < 300; line++) {
        client_say(player->client, "flood", &(Error){0});
    }
    run_until(status_of(player)->phase == NET_PHASE_ENDED, 1);
    assert_contains(status_of(player)->error.text, "too many messages: the limit is 240 a second");
}

typedef struct Alteration {
    SectionId section;
    uint32_t field;
    NetDifference made;
} Alteration;

/* In the section's last record, and to a value that the field table allows. */
static bool alter_field(void *context, void *state)
{
    World *world = state;
    Alteration *alteration = context;
    const Section *section = &world->sections[alteration->section];
    const Field *field = &section->layout->fields[alteration->field];
    uint32_t index = section->count - 1;
    uint8_t *bytes =
        world->rules + section->offset + (size_t)index * section->layout->size + field->offset;
    NetDifference *made = &alteration->made;
    text_format(made->name, sizeof made->name, "%s[%u].%s", section->name, index, field->name);
    if (field->type == FIELD_FLOAT) {
        float value = 0;
        memcpy(&value, bytes, sizeof value);
        made->correct = (double)value;
        value += 1;
        made->actual = (double)value;
        memcpy(bytes, &value, sizeof value);
    } else {
        uint32_t value = 0;
        memcpy(&value, bytes, field->type);
        made->correct = value;
        value = value > 0 ? value - 1 : 1;
        made->actual = value;
        memcpy(bytes, &value, field->type);
    }
    return true;
}

static const NetDifference *await_repair(Player *victim, Corruption corruption)
{
    uint64_t repairs = stats_of(victim)->repairs;
    sim_corrupt(victim, corruption);
    sim_run(sim, 1);
    cr_assert(stats_of(victim)->repairs == repairs + 1 && !victim->is_corrupt &&
              victim->report.is_compared);
    return &victim->report.differences[0];
}

static void alter_each_field(Player *victim)
{
    for (SectionId id = 0; id < SECTION_COUNT; id++) {
        Section section = sim_true_world(victim)->sections[id];
        for (uint32_t field = 0; section.count > 0 && field < section.layout->field_count;
             field++) {
            Alteration alteration = {id, field};
            const NetDifference *told =
                await_repair(victim, (Corruption){alter_field, &alteration});
            const NetDifference *made = &alteration.made;
            cr_assert(victim->report.difference_count == 1 && strcmp(told->name, made->name) == 0 &&
                          told->actual == made->actual && told->correct == made->correct,
                      "%s was told as %s", made->name, told->name);
        }
    }
}

Test(repair, each_field_of_the_rules_is_caught_named_and_repaired_in_each_mode)
{
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        const char *table = catalog_find(&sim->catalog, mode_at(i)->name, "")->spec.name;
        Player *victim = add_at(table, &(NetConditions){.rtt_ms = 100, .jitter_ms = 10});
        Player *other = add_at(table, &bad_link);
        sim_run(sim, 5);
        alter_each_field(victim);
        run_until(status_of(other)->touches > 0, 300);
        assert_played_cleanly(other);
        sim_remove(victim);
        sim_remove(other);
    }
}

static const char *const physics_fields[] = {
    "position.y", "velocity.x", "angle", "angular_velocity", "restitution", "seed", "damping"};

static bool alter_physics(void *context, void *altered)
{
    World *world = altered;
    PhysWorld *physics = world->physics;
    PhysBodyId body = world->movers[0].body;
    PhysBodyState state = mover_state(world, 0);
    PhysSettings settings = phys_world_settings(physics);
    size_t which = *(const size_t *)context;
    state.surface.restitution += which == 4 ? 0.5f : 0;
    settings.seed += which == 5;
    settings.damping += which == 6 ? 0.5f : 0;
    PhysError error =
        which == 0 ? phys_body_set_position(physics, body, phys_add(state.position, phys_vec(0, 1)))
        : which == 1
            ? phys_body_set_velocity(physics, body, phys_add(state.velocity, phys_vec(1, 0)))
        : which == 2 ? phys_body_set_angle(physics, body, 0.1f)
        : which == 3 ? phys_body_set_angular_velocity(physics, body, 0.1f)
        : which == 4 ? phys_body_set_surface(physics, body, &state.surface)
                     : phys_world_set_settings(physics, &settings);
    return error == PHYS_OK;
}

Test(repair, each_kind_of_state_in_the_physics_is_too)
{
    Player *victim = sim_add(sim, &(NetConditions){.rtt_ms = 100});
    sim_run(sim, 5);
    for (size_t i = 0; i < COUNT_OF(physics_fields); i++) {
        char text[4096];
        const NetDifference *told = await_repair(victim, (Corruption){alter_physics, &i});
        net_desync_text(&victim->report, text, sizeof text);
        assert_contains(text, physics_fields[i]);
        cr_assert_neq(told->actual, told->correct);
    }
}
