#include "tests/fuzz/exercise.h"

#include "base/hash.h"
#include "client/app/draw/countdown.h"
#include "client/app/draw/scoreboard.h"
#include "client/app/screens/result_story.h"
#include "client/app/screens/room_words.h"
#include "client/app/sound/sound_triggers.h"
#include "game/autopilot.h"
#include "game/match.h"
#include "replay/encoder.h"
#include "tests/fuzz/fuzz.h"

enum { RECORDED_TICKS = 4, PLAYED_TICKS = 40 };

static TickInputs random_inputs(const World *world, uint32_t *random)
{
    TickInputs inputs = {0};
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        inputs.seats[seat] = (Input){(uint16_t)random_below(random, AXIS_MAX + 1),
                                     (uint16_t)random_below(random, 1 << BUTTONS_BITS)};
    }
    return inputs;
}

World *world_in_play(const Table *table, uint32_t ticks)
{
    World *world = must_have(world_create(table, &(MatchSettings){1}));
    uint32_t random = 1;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        TickInputs inputs = random_inputs(world, &random);
        memset(inputs.commands, tick == 0 ? SEAT_JOIN : 0, table->spec.seat_count);
        match_step(world, &inputs, &(Events){0});
    }
    return world;
}

ByteWriter with_checksum(Bytes blob)
{
    ByteWriter fixed = {(uint8_t *)text_of(blob), blob.size, blob.size};
    ByteReader reader = {blob};
    read_span(&reader, read_uint(&reader, 4));
    if (!reader.failed && reader.rest.size >= sizeof(uint64_t)) {
        fixed.size -= sizeof(uint64_t);
        write_uint(&fixed, hash_bytes(reader.rest.data, reader.rest.size - sizeof(uint64_t), 0),
                   sizeof(uint64_t));
    }
    return fixed;
}

static void record(const World *world)
{
    static Encoder *encoder;
    encoder = encoder != NULL ? encoder : encoder_create();
    ReplaySegment *segment = segment_start(world);
    for (int i = 0; i < RECORDED_TICKS; i++) {
        segment_add(segment, &(TickInputs){0}, 0);
    }
    encoder_segment(encoder, segment);
    free(segment);
}

void exercise_world(World *world)
{
    const Table *table = world->table;
    uint32_t random = world->match->random;
    Autopilot pilot = autopilot_start(1);
    Frame frame = {0};
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        TickInputs inputs = random_inputs(world, &random);
        uint32_t seat = random_below(&random, table->spec.seat_count);
        view_of_world(world, &frame.view);
        inputs.seats[0] = autopilot_decide(&pilot, table, 0, &frame.view);
        inputs.commands[seat] =
            tick > PLAYED_TICKS / 2 ? (uint8_t)random_below(&random, SEAT_COMMAND_COUNT) : 0;
        Events events;
        match_step(world, &inputs, &events);
        for (uint32_t i = 0; i < events.count && frame.cue_count < MAX_FRAME_CUES; i++) {
            frame.cues[frame.cue_count++] = (Cue){.is_first = true, .event = events.items[i]};
        }
    }
    record(world);
    exercise_frame(table, &frame, 0, &(Roster){0}, NULL);
}

void exercise_table(const Table *table)
{
    World *world = world_in_play(table, COUNTDOWN_TICKS + TICKS_PER_SECOND);
    exercise_world(world);
    world_free(world);
}

/* Of the usual size, but with a single pixel behind it. */
static TextRenderer *open_canvas(Canvas *canvas)
{
    static SDL_Surface *pixel;
    pixel = SDL_CreateRGBSurfaceWithFormat(0, 1, 1, 32, SDL_PIXELFORMAT_ARGB8888);
    canvas->renderer = must_have(SDL_CreateSoftwareRenderer(pixel));
    canvas->size = canvas->layout_size = phys_vec(LAYOUT_WIDTH, LAYOUT_HEIGHT);
    canvas->unit = 1;
    return must_have(text_renderer_open(canvas, &(Error){0}));
}

void exercise_frame(const Table *table, const Frame *frame, uint32_t seat, const Roster *roster,
                    const NetQuality *qualities)
{
    static Canvas canvas;
    static TextRenderer *text_renderer;
    text_renderer = text_renderer != NULL ? text_renderer : open_canvas(&canvas);
    Trails trails = {0};
    trails_update(&trails, frame, 0);
    Camera camera = camera_for_match(table, seat, &canvas, false);
    const Scene scene = {&canvas, text_renderer, camera, table, &frame->view, &trails};
    const Hud hud = {&scene, &frame->view.scoreboard, roster, seat, qualities};
    scoreboard_draw_with_table(&hud);
    countdown_draw(&hud, true);
    canvas_flush(&canvas);
    sound_triggers_update(&(SoundTriggers){0}, frame, table, &camera, seat, &(SoundRequests){0});
}

void exercise_room_words(const ClientStatus *status)
{
    const Roster *roster = &status->roster;
    describe_game(&roster->setup);
    describe_rules(status);
    describe_wait(status);
    name_pausing(roster, true);
    for (pb_size_t i = 0; i < roster->members_count; i++) {
        describe_member(roster, &roster->members[i]);
    }
    const MatchResult *result = &status->result;
    if (result->seats_count > 0) {
        uint32_t seats[MAX_SEATS];
        result_headline(result, result->own_seat, 0);
        result_story(result, (Phrase[MAX_STORY_LINES]){0});
        for (uint32_t count = result_ranking(result, seats); count-- > 0;) {
            result_seat_note(result, seats[count], &status->saved);
        }
    }
}
