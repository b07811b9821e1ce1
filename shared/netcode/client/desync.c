#include "netcode/client/desync.h"

#include "netcode/desync_report.h"

void desync_open(Desync *desync, const Rollback *rollback, NetTick tick, uint32_t server_hash)
{
    Bytes own = buffer_bytes(&rollback_record(rollback, tick)->saved);
    desync->is_open = true;
    desync->report = (NetDesync){tick, (uint32_t)saved_state_hash(own), server_hash};
    buffer_append(&desync->own_state, rollback->simulation->allocator, own);
}

void desync_close(Desync *desync, Rollback *rollback)
{
    if (rollback->now == desync->report.tick && desync->own_state.data != NULL) {
        void *own = rollback_scratch(rollback);
        simulation_load(rollback->simulation, own, buffer_bytes(&desync->own_state));
        Bytes correct = buffer_bytes(&rollback_record(rollback, rollback->now)->saved);
        desync_report_compare(&desync->report, rollback->simulation,
                              (ComparedState){own, buffer_bytes(&desync->own_state)},
                              (ComparedState){rollback->state, correct});
    }
    buffer_release(&desync->own_state, rollback->simulation->allocator);
    desync->is_open = false;
}
