#include "replay/rows.h"

#include <math.h>

enum { STEPS_PER_RADIAN = 512, HEIGHT_STEPS = 16, EVENT_STEP = 4, IMPULSE_STEP = 32 };

_Static_assert(10 + 7 * MAX_SEATS + 8 * MAX_PINBALL_SEATS + 5 * MAX_BALLS + 4 * MAX_MOVERS +
                       2 * MAX_LAMPS <=
                   MAX_BLOCK_COLUMNS,
               "the widest view must fit");

typedef struct Cursor {
    ColumnBlock *block;
    uint32_t row;
    Direction direction;
    uint32_t column;
    bool is_valid;
} Cursor;

/* The functions from here to `place` write or read the next cell, as the cursor's direction says,
 * and return the value that the cell then holds. */
static uint32_t cell(Cursor *at, uint32_t value, bool is_smooth)
{
    at->block->is_smooth[at->column] = is_smooth;
    uint32_t *place = &at->block->cells[at->column++][at->row];
    at->block->columns = at->column;
    return at->direction == INTO_BLOCK ? *place = value : *place;
}

static uint32_t count(Cursor *at, uint32_t value, uint32_t most)
{
    value = cell(at, value, false);
    at->is_valid &= value <= most;
    return value;
}

static uint32_t seat(Cursor *at, uint32_t value, const Table *table)
{
    value = cell(at, value, false);
    at->is_valid &= value < table->spec.seat_count || value == NO_SEAT;
    return value;
}

static uint32_t to_steps(float value, float steps_per_unit)
{
    return (uint32_t)lrintf(clampf(value * steps_per_unit, -1e9f, 1e9f));
}

static float from_steps(uint32_t steps, float steps_per_unit)
{
    return (float)(int32_t)steps / steps_per_unit;
}

static float measure(Cursor *at, float value, float steps_per_unit, bool is_smooth)
{
    return from_steps(cell(at, to_steps(value, steps_per_unit), is_smooth), steps_per_unit);
}

static PhysVec place(Cursor *at, PhysVec value)
{
    float x = measure(at, value.x, STEPS_PER_PIXEL, true);
    return phys_vec(x, measure(at, value.y, STEPS_PER_PIXEL, true));
}

bool row_of_inputs(ColumnBlock *block, uint32_t row, Direction direction, const Table *table,
                   TickInputs *inputs)
{
    Cursor at = {block, row, direction, .is_valid = true};
    inputs->interrupts = (uint16_t)count(&at, inputs->interrupts, 1);
    for (uint32_t i = 0; i < table->spec.seat_count; i++) {
        Input *input = &inputs->seats[i];
        inputs->commands[i] = (uint8_t)count(&at, inputs->commands[i], SEAT_RETURN);
        input->axis = (uint16_t)count(&at, input->axis, AXIS_MAX);
        input->buttons = (uint16_t)count(&at, input->buttons, (1 << BUTTONS_BITS) - 1);
    }
    return at.is_valid;
}

static void cells_of_scoreboard(Cursor *at, const Table *table, Scoreboard *s)
{
    s->phase = count(at, s->phase, PHASE_RESULT);
    s->phase_ticks = cell(at, s->phase_ticks, true);
    s->pause_ticks = cell(at, s->pause_ticks, true);
    s->lineup = cell(at, s->lineup, false);
    s->winner = seat(at, s->winner, table);
    s->turn = seat(at, s->turn, table);
    s->time_limit_ticks = cell(at, s->time_limit_ticks, false);
    s->high_score = cell(at, s->high_score, false);
    s->hollow_balls = cell(at, s->hollow_balls, false);
    for (SeatView *v = s->seats; v < s->seats + table->spec.seat_count; v++) {
        v->score = cell(at, v->score, false);
        v->wins = cell(at, v->wins, false);
        v->occupant = count(at, v->occupant, OCCUPANT_STAND_IN);
        count(at, 0, 1); /* unused; 1.0 had whether the seat was ready for a rematch */
        v->balls_left = cell(at, v->balls_left, false);
        v->multiplier = cell(at, v->multiplier, false);
        v->notice = count(at, v->notice, NOTICE_COUNT - 1);
    }
}

static void cells_of_format_2(Cursor *at, uint32_t balls, View *view)
{
    view->scoreboard.bounty = cell(at, view->scoreboard.bounty, false);
    for (BallView *ball = view->balls; ball < view->balls + balls; ball++) {
        ball->height = clampf(measure(at, ball->height, HEIGHT_STEPS, false), 0, 1);
    }
    for (MissionView *m = view->missions; m < view->missions + MAX_PINBALL_SEATS; m++) {
        m->mission = count(at, m->mission, MAX_MISSIONS - 1);
        m->step = count(at, m->step, MAX_STEPS - 1);
        m->count = cell(at, m->count, false);
        m->seconds_left = cell(at, m->seconds_left, false);
        m->done = cell(at, m->done, false);
        m->lit_shots = cell(at, m->lit_shots, false);
        m->jackpot = cell(at, m->jackpot, false);
        m->skill_shot = cell(at, m->skill_shot, false);
    }
}

bool row_of_view(ColumnBlock *block, uint32_t row, Direction direction, ViewLayout layout,
                 View *view)
{
    const Table *table = layout.table;
    Cursor at = {block, row, direction, .is_valid = true};
    cells_of_scoreboard(&at, table, &view->scoreboard);
    for (BallView *ball = view->balls; ball < view->balls + layout.balls; ball++) {
        ball->id = cell(&at, ball->id, false);
        ball->owner = seat(&at, ball->owner, table);
        ball->position = place(&at, ball->position);
    }
    for (MoverView *mover = view->movers; mover < view->movers + table->mover_count; mover++) {
        mover->position = place(&at, mover->position);
        mover->angle = measure(&at, mover->angle, STEPS_PER_RADIAN, false);
        mover->charge = measure(&at, mover->charge, FULL_CHARGE_TICKS, false);
    }
    for (Lamp *lamp = view->lamps; lamp < view->lamps + table->lamp_count; lamp++) {
        lamp->is_lit = (uint8_t)count(&at, lamp->is_lit, 1);
        lamp->flash_ticks = (uint8_t)count(&at, lamp->flash_ticks, FLASH_TICKS);
    }
    if (layout.format >= 2) {
        cells_of_format_2(&at, layout.balls, view);
    }
    return at.is_valid;
}

/* The position of an event's ball. An event's own position is stored as an offset from it. */
static PhysVec place_of_ball(const View *view, uint32_t ball)
{
    return ball < MAX_BALLS ? view->balls[ball].position : phys_vec(0, 0);
}

void events_write(const Events *events, const View *view, ByteWriter *writer)
{
    write_varint(writer, events->count);
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        PhysVec offset = phys_sub(event->position, place_of_ball(view, event->ball));
        write_uint(writer, event->kind, 1);
        write_uint(writer, event->seat, 1);
        write_uint(writer, event->ball == NO_BALL ? UINT8_MAX : event->ball, 1);
        write_varint(writer, (uint16_t)(event->element + 1));
        write_varint(writer, zigzag(to_steps(offset.x, 1.0f / EVENT_STEP)));
        write_varint(writer, zigzag(to_steps(offset.y, 1.0f / EVENT_STEP)));
        write_varint(writer, to_steps(fabsf(event->impulse), 1.0f / IMPULSE_STEP));
        write_varint(writer, event->points);
        write_varint(writer, event->detail);
    }
}

static bool event_read(Event *event, const View *view, ViewLayout layout, ByteReader *reader)
{
    const Table *table = layout.table;
    event->kind = (EventKind)read_uint(reader, 1);
    event->seat = (uint32_t)read_uint(reader, 1);
    event->ball = (uint32_t)min_int((int64_t)read_uint(reader, 1), NO_BALL);
    event->element = (uint16_t)(read_varint(reader) - 1);
    event->position.x = from_steps(unzigzag(read_varint(reader)), 1.0f / EVENT_STEP);
    event->position.y = from_steps(unzigzag(read_varint(reader)), 1.0f / EVENT_STEP);
    event->position = phys_add(event->position, place_of_ball(view, event->ball));
    event->impulse = (float)read_varint(reader) * IMPULSE_STEP;
    event->points = layout.format >= 2 ? read_varint(reader) : 0;
    event->detail = layout.format >= 2 ? read_varint(reader) : 0;
    return event->kind < EVENT_KIND_COUNT &&
           (event->seat < table->spec.seat_count || event->seat == NO_SEAT) &&
           (event->element < table->spec.element_count || event->element == NO_ELEMENT);
}

bool events_read(Events *events, const View *view, ViewLayout layout, ByteReader *reader)
{
    events->count = read_varint(reader);
    bool is_valid = events->count <= MAX_TICK_EVENTS;
    for (uint32_t i = 0; is_valid && i < events->count; i++) {
        is_valid = event_read(&events->items[i], view, layout, reader);
    }
    return is_valid;
}
