#include "client/app/sound/soundtrack.h"

#include "client/app/draw/countdown.h"

#include <math.h>

/* A change of speed, in pixels a second, that is as loud as any. */
static const float hardest_impulse = 1100;

static float pan_of(const Camera *camera, PhysVec on_table)
{
    float from_middle = camera_to_window(camera, on_table).x - box_center(camera->box).x;
    return 1.5f * from_middle / fmaxf(camera->box.w, camera->box.h);
}

/* A replay's events may name anything. */
static const Element *element_of(const Table *table, const Event *event)
{
    return event->element < table->spec.element_count ? &table->spec.elements[event->element]
                                                      : NULL;
}

static Note note_of_strike(const Element *element, float force)
{
    if (element == NULL || element->kind == ELEMENT_TARGET) {
        return (Note){SOUND_TARGET, force};
    }
    return (Note){element_is(element, TRAIT_SENSES) ? SOUND_ROLLOVER : SOUND_BUMPER, 0.8f};
}

static Note note_of(const Table *table, const Event *event, uint32_t seat)
{
    const Element *element = element_of(table, event);
    float force = sqrtf(clampf(event->impulse / hardest_impulse, 0.04f, 1));
    bool is_good = seat == NO_SEAT || event->seat == seat;
    bool is_own_end = element != NULL && element->seat == seat;
    switch (event->kind) {
    case EVENT_SERVE:
        return (Note){element != NULL ? SOUND_LAUNCH : SOUND_SERVE, 0.8f};
    case EVENT_TOUCH:
        return (Note){SOUND_TOUCH, force};
    case EVENT_STRIKE:
        return note_of_strike(element, force);
    case EVENT_DRAIN:
        return (Note){SOUND_LOSS, is_good ? 0.9f : 0.4f};
    case EVENT_SCORE:
        return is_good ? (Note){SOUND_GOAL, 1} : (Note){SOUND_LOSS, is_own_end ? 1 : 0.4f};
    case EVENT_WIN:
        return (Note){is_good ? SOUND_VICTORY : SOUND_DEFEAT, 1};
    default:
        return (Note){SOUND_BOUNCE, force};
    }
}

static void follow_flippers(Soundtrack *soundtrack, const Frame *frame, const Table *table,
                            const Camera *camera, Notes *notes)
{
    uint32_t raised = 0;
    for (uint32_t i = 0; i < table->mover_count; i++) {
        const Element *element = mover_element(table, i);
        bool was_raised = soundtrack->raised_flippers >> i & 1;
        bool is_raised = element->kind == ELEMENT_FLIPPER &&
                         frame->view.movers[i].angle / element->angle > 0.25f;
        raised |= (uint32_t)is_raised << i;
        if (is_raised && !was_raised && !frame->is_fresh) {
            notes->items[notes->count++] = (Note){SOUND_FLIPPER, 0.7f, pan_of(camera, element->a)};
        }
    }
    soundtrack->raised_flippers = raised;
}

void soundtrack_follow(Soundtrack *soundtrack, const Frame *frame, const Table *table,
                       const Camera *camera, uint32_t seat, Notes *notes)
{
    notes->count = 0;
    for (const Cue *cue = frame->cues; cue < frame->cues + frame->cue_count; cue++) {
        if (cue->is_first) {
            Note note = note_of(table, &cue->event, seat);
            note.pan = cue->event.kind == EVENT_WIN ? 0 : pan_of(camera, cue->event.position);
            notes->items[notes->count++] = note;
        }
    }
    follow_flippers(soundtrack, frame, table, camera, notes);
    uint32_t seconds = countdown_seconds(&frame->view.scoreboard);
    if (seconds != soundtrack->seconds && seconds > 0) {
        notes->items[notes->count++] = (Note){SOUND_COUNT_DOWN, 0.8f};
    }
    soundtrack->seconds = seconds;
}
