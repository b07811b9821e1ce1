#include "tables/survey.h"

#include "base/memory.h"

static void note_path(Survey *survey, const World *world, bool was_in_play)
{
    if (ball_in_play(world, 0) && world->match->phase == PHASE_PLAY &&
        survey->path_count < MAX_SURVEY_POINTS) {
        survey->path[survey->path_count++] =
            (SurveyPoint){ball_state(world, 0).position, was_in_play};
    }
}

/* Returns whether a mission was finished. */
static bool note_events(Survey *survey, const Events *events)
{
    bool has_finish = false;
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->element != NO_ELEMENT && event->kind <= EVENT_SCORE) {
            survey->hits[event->element]++;
        }
        if (event->kind == EVENT_MISSION) {
            survey->finishes[event->detail]++;
            has_finish = true;
        } else if ((event->kind == EVENT_DRAIN || event->kind == EVENT_SCORE) &&
                   survey->drain_count < MAX_SURVEY_DRAINS) {
            survey->drains[survey->drain_count++] = event->position;
        }
    }
    return has_finish;
}

static bool play_tick(Survey *survey, World *world)
{
    uint32_t first_body = world->balls[0].body.value;
    uint32_t rescues = world->match->rescues;
    Ball before[MAX_BALLS];
    uint32_t count = world->table->spec.mode->max_balls;
    memcpy(before, world->balls, count * sizeof(Ball));
    Events events;
    match_step(world, &(TickInputs){0}, &events);
    for (uint32_t i = 0; i < count && world->match->rescues > rescues; i++) {
        survey->last_rescue = before[i].body.value != world->balls[i].body.value
                                  ? before[i].anchor
                                  : survey->last_rescue;
    }
    survey->ticks++;
    survey->work += phys_world_work(world->physics).units;
    survey->limited_ticks += phys_world_work(world->physics).was_limited;
    note_path(survey, world, first_body != 0 && world->balls[0].body.value == first_body);
    return note_events(survey, &events);
}

void survey_play(Survey *survey, const Table *table, uint32_t seed, int32_t bot_level,
                 uint64_t most_work)
{
    const Mode *mode = table->spec.mode;
    uint32_t bots = mode->has_rules ? 0 : table->spec.seat_count;
    World *world = must_have(
        world_create(table, &(MatchSettings){seed, .bot_level = bot_level, .bot_count = bots}));
    bool has_finish = false;
    while (world->match->phase != PHASE_RESULT && survey->work < most_work &&
           world->match->tick < SURVEY_MATCH_MINUTES * 60 * TICKS_PER_SECOND) {
        has_finish |= play_tick(survey, world);
    }
    survey->matches++;
    survey->matches_with_a_finish += has_finish;
    survey->endless_matches += world->match->phase != PHASE_RESULT && survey->work < most_work;
    survey->rescues += world->match->rescues;
    world_free(world);
}

bool survey_expects_hit(const Table *table, const Element *element)
{
    bool is_copy = table->spec.mode->plays_apart && element->seat != 0 && element->seat != NO_SEAT;
    return !is_copy && element->kind != ELEMENT_SHUTTER &&
           (element->kind == ELEMENT_GOAL || element_is(element, TRAIT_LAMP | TRAIT_MOVES));
}
