#include "netcode/client/desync.h"

#include "base/memory.h"

static bool nudge_ball(void *context, World *world)
{
    (void)context;
    PhysVec nudged = phys_add(ball_state(world, 0).position, phys_vec(1, 0));
    return phys_body_set_position(world->physics, world->balls[0].body, nudged) == PHYS_OK;
}

const Corruption ball_nudge = {nudge_ball, NULL};

void desync_open(Desync *desync, Tick tick, Bytes own_snapshot, uint32_t server_hash)
{
    desync->own_world =
        memcpy(must_allocate(own_snapshot.size, 1), own_snapshot.data, own_snapshot.size);
    desync->size = own_snapshot.size;
    desync->report = (DesyncReport){
        .tick = tick,
        .own_hash = (uint32_t)snapshot_hash(own_snapshot),
        .server_hash = server_hash,
    };
}

static void note_difference(void *context, const PhysDifference *difference)
{
    DesyncReport *report = context;
    if (report->difference_count < MAX_REPORTED_DIFFERENCES) {
        report->differences[report->difference_count] = *difference;
    }
    report->difference_count++;
}

void desync_explain(Desync *desync, const World *servers, World *spare)
{
    desync->report.compared = servers->match->tick == desync->report.tick;
    if (desync->report.compared) {
        world_restore(spare, (Bytes){desync->own_world, desync->size});
        world_compare(spare, servers, note_difference, &desync->report);
    }
}

void desync_close(Desync *desync)
{
    free(desync->own_world);
    desync->own_world = NULL;
}

void desync_report_text(const DesyncReport *report, char *out, size_t size)
{
    text_format(out, size, "desync at tick %u: hash %08x here, %08x on the server\n", report->tick,
                report->own_hash, report->server_hash);
    for (uint32_t i = 0; i < report->difference_count && i < MAX_REPORTED_DIFFERENCES; i++) {
        const PhysDifference *d = &report->differences[i];
        text_append(out, size, "%s[%u].%s: %.10g here, %.10g on the server\n", d->section, d->index,
                    d->field, d->first, d->second);
    }
    if (report->difference_count > MAX_REPORTED_DIFFERENCES) {
        text_append(out, size, "and %u more fields\n",
                    report->difference_count - MAX_REPORTED_DIFFERENCES);
    }
    if (!report->compared) {
        text_append(out, size, "the repair is from a later tick, so no fields were compared\n");
    }
}
