#include "game/netcode.h"

#include "game/table_load.h"

#include <stdio.h>

_Static_assert((int)NO_SEAT == (int)NET_NO_SLOT, "a seat's number is its slot's");
_Static_assert((int)SEAT_JOIN == (int)NET_SLOT_JOINED && (int)SEAT_LEAVE == (int)NET_SLOT_LEFT &&
                   (int)SEAT_AWAY == (int)NET_SLOT_AWAY && (int)SEAT_RETURN == (int)NET_SLOT_BACK,
               "a seat's command is its slot's change");

NetLevel netcode_level(const Table *table)
{
    return (NetLevel){table->spec.seat_count, table->compiled.data, table->compiled.size,
                      (void *)table};
}

NetPresence netcode_presence(const World *world)
{
    NetPresence presence = {0};
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        bool is_away = world->seats[seat].occupant == OCCUPANT_STAND_IN;
        bool is_here = world->seats[seat].occupant == OCCUPANT_PERSON;
        presence.occupied |= (uint32_t)(is_here || is_away) << seat;
        presence.away |= (uint32_t)is_away << seat;
    }
    return presence;
}

TickInputs netcode_inputs(const NetStep *step)
{
    TickInputs inputs = {.interrupts = step->is_interrupted};
    for (uint32_t seat = 0; seat < step->slot_count; seat++) {
        inputs.seats[seat] = ((const Input *)step->inputs)[seat];
        inputs.commands[seat] = step->changes[seat];
    }
    return inputs;
}

Events netcode_events(NetEventList list)
{
    Events events = {list.count};
    for (uint32_t i = 0; i < list.count; i++) {
        events.items[i] = ((const Event *)list.items)[i];
    }
    return events;
}

static void step_world(void *state, const NetStep *step)
{
    TickInputs inputs = netcode_inputs(step);
    Events events;
    match_step(state, &inputs, &events);
    for (uint32_t i = 0; i < events.count; i++) {
        net_step_emit(step, &events.items[i]);
    }
}

/* A bounce that a rollback has moved may meet the next piece of the same wall. */
static bool is_same_event(const void *first, const void *second)
{
    const Event *a = first;
    const Event *b = second;
    return a->kind == b->kind && a->ball == b->ball && a->seat == b->seat &&
           ((a->kind != EVENT_STRIKE && a->kind != EVENT_PROGRESS) || a->element == b->element);
}

/* ---- Worlds and tables ---- */

static void *create_world(void *context, const NetLevel *level)
{
    (void)context;
    return world_create(level->loaded, &(MatchSettings){0});
}

static void destroy_world(void *context, void *state)
{
    (void)context;
    world_free(state);
}

static size_t save_world(const void *state, void *buffer, size_t capacity)
{
    size_t needed = world_snapshot_capacity(state);
    return capacity < needed ? needed : world_save(state, buffer).size;
}

static void load_world(void *state, const void *data, size_t size)
{
    world_restore(state, (Bytes){data, size});
}

static const char *validate_world(void *scratch, const void *data, size_t size)
{
    return world_import_snapshot(scratch, (Bytes){data, size});
}

static void add_difference(void *context, const PhysDifference *difference)
{
    char name[sizeof(((NetDifference *)NULL)->name)];
    snprintf(name, sizeof name, "%s[%u].%s", difference->section, difference->index,
             difference->field);
    net_desync_add(context, name, difference->first, difference->second);
}

static void compare_worlds(const void *actual, const void *correct, NetDesync *desync)
{
    world_compare(actual, correct, add_difference, desync);
}

static const char *load_table(void *context, NetLevel *level)
{
    (void)context;
    TableFault fault = {0};
    Table *table = table_load((Bytes){level->data, level->size}, &fault);
    if (table != NULL && table->spec.seat_count != level->slot_count) {
        table_free(table);
        return "the table has another number of seats than the room";
    }
    level->loaded = table;
    return table != NULL ? NULL : fault.problem;
}

static void unload_table(void *context, NetLevel *level)
{
    (void)context;
    table_free(level->loaded);
}

/* ---- The input codec ---- */

enum { BEND_BITS = 3, STEP_BITS = 7 };

/* What a seat's next input is coded against. Zeros are a paddle at rest in the middle. */
typedef struct InputBase {
    int32_t offset; /* of the axis, from AXIS_CENTER */
    int32_t step;   /* of the axis, that led there */
    uint16_t buttons;
} InputBase;

static bool write_flag_bit(NetBits *bits, bool flag)
{
    net_bits_write(bits, flag, 1);
    return flag;
}

static bool fits(int32_t value, uint32_t bits)
{
    return value >= -(1 << (bits - 1)) && value < 1 << (bits - 1);
}

/* A hand mostly stays still or keeps its speed, nearly keeps it, or moves a little. Those cost 1, 5
 * and 10 bits. The bend is the change in the step. */
static void write_input(NetBits *bits, void *memory, const void *data)
{
    InputBase *base = memory;
    const Input *input = data;
    int32_t step = input->axis - AXIS_CENTER - base->offset;
    int32_t bend = step - base->step;
    bool new_buttons = input->buttons != base->buttons;
    *base = (InputBase){base->offset + step, step, input->buttons};
    if (!write_flag_bit(bits, bend != 0 || new_buttons)) {
        return;
    }
    if (!write_flag_bit(bits, !fits(bend, BEND_BITS) || new_buttons)) {
        net_bits_write(bits, (uint32_t)bend, BEND_BITS);
        return;
    }
    if (!write_flag_bit(bits, !fits(step, STEP_BITS) || new_buttons)) {
        net_bits_write(bits, (uint32_t)step, STEP_BITS);
        return;
    }
    base->step = 0;
    if (write_flag_bit(bits, step != 0)) {
        net_bits_write(bits, input->axis, AXIS_BITS);
    }
    if (write_flag_bit(bits, new_buttons)) {
        net_bits_write(bits, input->buttons, BUTTONS_BITS);
    }
}

static int32_t read_signed(NetBits *bits, uint32_t count)
{
    int32_t sign = 1 << (count - 1);
    return ((int32_t)net_bits_read(bits, count) ^ sign) - sign;
}

/* Returns the step. An input that is sent whole has none, and is read straight into the base. */
static int32_t read_step(NetBits *bits, InputBase *base)
{
    if (net_bits_read(bits, 1) == 0) {
        return base->step;
    }
    if (net_bits_read(bits, 1) == 0) {
        return base->step + read_signed(bits, BEND_BITS);
    }
    if (net_bits_read(bits, 1) == 0) {
        return read_signed(bits, STEP_BITS);
    }
    if (net_bits_read(bits, 1) != 0) {
        base->offset = (int32_t)net_bits_read(bits, AXIS_BITS) - AXIS_CENTER;
    }
    if (net_bits_read(bits, 1) != 0) {
        base->buttons = (uint16_t)net_bits_read(bits, BUTTONS_BITS);
    }
    return 0;
}

static bool read_input(NetBits *bits, void *memory, void *data)
{
    InputBase *base = memory;
    base->step = read_step(bits, base);
    base->offset += base->step;
    int32_t axis = AXIS_CENTER + base->offset;
    *(Input *)data = (Input){(uint16_t)axis, base->buttons};
    return axis >= 0 && axis <= AXIS_MAX;
}

/* ---- The input predictor ---- */

/* A paddle that is moving goes on, ever more slowly. Buttons stay as they are. */
static void predict_input(void *data, const void *previous, uint32_t ticks_ahead)
{
    const float kept_each_tick = 0.88f;
    Input *input = data;
    float step = (float)(input->axis - ((const Input *)previous)->axis);
    float axis = input->axis;
    for (uint32_t tick = 0; tick < ticks_ahead; tick++) {
        step *= kept_each_tick;
        axis += step;
    }
    input->axis = (uint16_t)clampf(axis + 0.5f, 0, AXIS_MAX);
}

NetGame netcode_game(uint64_t simulation_id)
{
    static const Input idle = {.axis = AXIS_CENTER};
    return (NetGame){
        .id = simulation_id,
        .name = "Carom",
        .version = CAROM_VERSION,
        .ticks_per_second = TICKS_PER_SECOND,
        .input_size = sizeof(Input),
        .state_size = MAX_SNAPSHOT_BYTES,
        .step = step_world,
        .validate = validate_world,
        .create = create_world,
        .destroy = destroy_world,
        .save = save_world,
        .load = load_world,
        .level_size = MAX_TABLE_BYTES,
        .load_level = load_table,
        .unload_level = unload_table,
        .idle_input = &idle,
        .write_input = write_input,
        .read_input = read_input,
        .predict_input = predict_input,
        .compare = compare_worlds,
        .event_size = sizeof(Event),
        .max_events = MAX_TICK_EVENTS,
        .event_slack_ticks = SAME_EVENT_TICKS,
        .is_same_event = is_same_event,
    };
}

bool netcode_corrupt_ball(void *context, void *world)
{
    (void)context;
    World *nudged = world;
    PhysVec position = phys_add(ball_state(nudged, 0).position, phys_vec(1, 0));
    return phys_body_set_position(nudged->physics, nudged->balls[0].body, position) == PHYS_OK;
}
