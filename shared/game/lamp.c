#include "game/lamp.h"

enum { GROUP_RESET_TICKS = TICKS_PER_SECOND };

static const Element *lamp_element(const World *world, uint32_t lamp)
{
    return &world->table->spec.elements[world->table->lamps[lamp]];
}

bool lamp_is_lit(const World *world, const Element *element)
{
    return world->lamps[element->lamp].is_lit;
}

void lamp_set(World *world, const Element *element, bool lit)
{
    world->lamps[element->lamp].is_lit = lit;
    world->lamps[element->lamp].reset_ticks = 0;
    if (element_is(element, TRAIT_SWITCHES)) {
        phys_static_set_enabled(world->physics, (PhysStaticId){element->shape}, !lit);
    }
}

void lamp_flash(World *world, const Element *element)
{
    if (element_is(element, TRAIT_LAMP)) {
        world->lamps[element->lamp].flash_ticks = FLASH_TICKS;
    }
}

void lamps_set_all(World *world, ElementKind kind, uint32_t seat, bool lit)
{
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        const Element *element = lamp_element(world, i);
        if (element->kind == kind && (seat == NO_SEAT || element_serves(element, seat))) {
            lamp_set(world, element, lit);
        }
    }
}

static bool share_a_group(const Element *a, const Element *b)
{
    return a->kind == b->kind && a->seat == b->seat && a->group == b->group;
}

bool lamp_light_in_group(World *world, const Element *element)
{
    if (lamp_is_lit(world, element)) {
        return false;
    }
    lamp_set(world, element, true);
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        if (share_a_group(lamp_element(world, i), element) && !world->lamps[i].is_lit) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        if (share_a_group(lamp_element(world, i), element)) {
            world->lamps[i] = (Lamp){true, FLASH_TICKS, GROUP_RESET_TICKS};
        }
    }
    return true;
}

void lamps_shift_lanes(World *world, uint32_t seat, int direction)
{
    /* By insertion, from left to right. */
    const Element *lanes[MAX_LAMPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        const Element *lane = lamp_element(world, i);
        if (lane->kind == ELEMENT_SENSOR && lane->group == 0 && element_serves(lane, seat)) {
            uint32_t place = count++;
            for (; place > 0 && lanes[place - 1]->a.x > lane->a.x; place--) {
                lanes[place] = lanes[place - 1];
            }
            lanes[place] = lane;
        }
    }
    for (uint32_t i = 1; i < count; i++) {
        uint32_t right = direction > 0 ? count - i : i;
        Lamp moved = world->lamps[lanes[right]->lamp];
        world->lamps[lanes[right]->lamp] = world->lamps[lanes[right - 1]->lamp];
        world->lamps[lanes[right - 1]->lamp] = moved;
    }
}

void lamps_open_doors(World *world, uint32_t seat, uint32_t shots)
{
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        const Element *door = lamp_element(world, i);
        if (door->kind == ELEMENT_DOOR && element_serves(door, seat)) {
            lamp_set(world, door, (door->shots & shots) != 0);
        }
    }
}

void lamps_step(World *world)
{
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        Lamp *lamp = &world->lamps[i];
        if (lamp->flash_ticks > 0) {
            lamp->flash_ticks--;
        }
        if (lamp->reset_ticks > 0 && --lamp->reset_ticks == 0) {
            lamp_set(world, lamp_element(world, i), false);
        }
    }
}
