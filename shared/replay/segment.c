#include "replay/segment.h"

#include "base/hash.h"
#include "base/memory.h"

ReplaySegment *segment_start(const World *world)
{
    ReplaySegment *take = must_allocate(1, sizeof *take + world_snapshot_capacity(world));
    take->table = world->table;
    take->first_tick = world->match->tick;
    take->keyframe_size = world_export(world, take->keyframe).size;
    return take;
}

bool segment_add(ReplaySegment *take, const TickInputs *inputs, uint32_t hash)
{
    take->inputs[take->count] = *inputs;
    take->hashes[take->count] = hash;
    return ++take->count == SEGMENT_TICKS;
}

uint64_t segment_chain(const uint32_t *hashes, uint32_t count)
{
    return hash_bytes(hashes, count * sizeof *hashes, 0);
}
