#include "client/app/sound/sound_triggers.h"

#include "client/app/draw/countdown.h"

#include <math.h>

/* The change of speed, in pixels a second, at which a hit reaches full volume. */
static const float hardest_impulse = 1100;

static const Sound pinball_sounds[EVENT_KIND_COUNT] = {
    [EVENT_LIFT] = SOUND_RAMP,         [EVENT_KICK] = SOUND_KICK,
    [EVENT_PROGRESS] = SOUND_PROGRESS, [EVENT_MISSION] = SOUND_MISSION,
    [EVENT_FINALE] = SOUND_FINALE,     [EVENT_JACKPOT] = SOUND_JACKPOT,
    [EVENT_COMBO] = SOUND_COMBO,       [EVENT_SKILL_SHOT] = SOUND_COMBO,
    [EVENT_BONUS] = SOUND_BONUS,
};

static float pan_of(const Camera *camera, PhysVec on_table)
{
    float from_middle = camera_to_window(camera, on_table).x - box_center(camera->box).x;
    return 1.5f * from_middle / fmaxf(camera->box.w, camera->box.h);
}

/* The event's element, or NULL. The index is checked because a replay file may hold any value. */
static const Element *element_of(const Table *table, const Event *event)
{
    return event->element < table->spec.element_count ? &table->spec.elements[event->element]
                                                      : NULL;
}

static SoundRequest request_for_strike(const Element *element, float force)
{
    if (element == NULL || element->kind == ELEMENT_TARGET || element->kind == ELEMENT_STANDUP ||
        element->kind == ELEMENT_DOOR) {
        return (SoundRequest){SOUND_TARGET, force};
    }
    if (element->kind == ELEMENT_SPINNER || element->kind == ELEMENT_SAUCER) {
        return (SoundRequest){element->kind == ELEMENT_SPINNER ? SOUND_SPINNER : SOUND_SAUCER,
                              0.9f};
    }
    return (SoundRequest){element_is(element, TRAIT_SENSES) ? SOUND_ROLLOVER : SOUND_BUMPER, 0.8f};
}

static SoundRequest request_for(const Table *table, const Event *event, uint32_t seat)
{
    const Element *element = element_of(table, event);
    float force = sqrtf(clampf(event->impulse / hardest_impulse, 0.04f, 1));
    bool is_good = seat == NO_SEAT || event->seat == seat;
    bool is_own_end = element != NULL && element->seat == seat;
    switch (event->kind) {
    case EVENT_SERVE:
        return (SoundRequest){element != NULL ? SOUND_LAUNCH : SOUND_SERVE, 0.8f};
    case EVENT_BALL_TOUCH:
        return (SoundRequest){SOUND_BALL_TOUCH, force};
    case EVENT_STRIKE:
        return request_for_strike(element, force);
    case EVENT_DRAIN:
        return (SoundRequest){SOUND_LOSS, is_good ? 0.9f : 0.4f};
    case EVENT_SCORE:
        return is_good ? (SoundRequest){SOUND_GOAL, 1}
                       : (SoundRequest){SOUND_LOSS, is_own_end ? 1 : 0.4f};
    case EVENT_WIN:
        return (SoundRequest){is_good ? SOUND_VICTORY : SOUND_DEFEAT, 1};
    case EVENT_BOUNCE:
        return (SoundRequest){SOUND_BOUNCE, force};
    default:
        return (SoundRequest){pinball_sounds[event->kind], 0.9f};
    }
}

static void add_flipper_sounds(SoundTriggers *sound_triggers, const Frame *frame,
                               const Table *table, const Camera *camera, SoundRequests *requests)
{
    uint32_t raised = 0;
    for (uint32_t i = 0; i < table->mover_count; i++) {
        const Element *element = mover_element(table, i);
        bool was_raised = sound_triggers->raised_flippers >> i & 1;
        bool is_raised = element->kind == ELEMENT_FLIPPER &&
                         frame->view.movers[i].angle / element->angle > 0.25f;
        raised |= (uint32_t)is_raised << i;
        if (is_raised && !was_raised && !frame->is_fresh) {
            requests->items[requests->count++] =
                (SoundRequest){SOUND_FLIPPER, 0.7f, pan_of(camera, element->a)};
        }
    }
    sound_triggers->raised_flippers = raised;
}

void sound_triggers_update(SoundTriggers *sound_triggers, const Frame *frame, const Table *table,
                           const Camera *camera, uint32_t seat, SoundRequests *requests)
{
    requests->count = 0;
    for (const Cue *cue = frame->cues; cue < frame->cues + frame->cue_count; cue++) {
        if (cue->is_first) {
            SoundRequest request = request_for(table, &cue->event, seat);
            request.pan = cue->event.kind == EVENT_WIN ? 0 : pan_of(camera, cue->event.position);
            requests->items[requests->count++] = request;
        }
    }
    add_flipper_sounds(sound_triggers, frame, table, camera, requests);
    uint32_t seconds = countdown_seconds(&frame->view.scoreboard);
    if (seconds != sound_triggers->seconds && seconds > 0) {
        requests->items[requests->count++] = (SoundRequest){SOUND_COUNTDOWN, 0.8f};
    }
    sound_triggers->seconds = seconds;
}
