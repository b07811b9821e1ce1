#include "replay/segment.h"

#include "base/hash.h"
#include "base/memory.h"

ReplaySegment *segment_start(const World *world)
{
    ReplaySegment *segment = must_allocate(1, sizeof *segment + world_snapshot_capacity(world));
    segment->table = world->table;
    segment->first_tick = world->match->tick;
    segment->keyframe_size = world_export(world, segment->keyframe).size;
    return segment;
}

bool segment_add(ReplaySegment *segment, const TickInputs *inputs, uint32_t hash)
{
    segment->inputs[segment->count] = *inputs;
    segment->hashes[segment->count] = hash;
    return ++segment->count == SEGMENT_TICKS;
}

uint64_t segment_chain(const uint32_t *hashes, uint32_t count)
{
    return hash_bytes(hashes, count * sizeof *hashes, 0);
}
