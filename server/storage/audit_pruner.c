#include "server/storage/audit_pruner.h"

#include "base/time_units.h"

/* The rooms' checkpoints lose their chat a moment after a change of the retention, so the pass
 * after a deletion erases too. */
enum { ERASING_PASSES = 2 };

/* A tenth of the time for which something is kept, from a second to a minute. */
static int64_t interval_us(int64_t kept_s)
{
    return clamp_int(kept_s > 0 ? kept_s / 10 : INT64_MAX, 1, 60) * SECOND_US;
}

bool audit_pruner_run(AuditPruner *pruner, Records *records, int64_t now_us, Error *error)
{
    Retention kept = pruner->retention;
    int64_t deleted = 0;
    bool is_done = records_prune_audit(records, kept, &deleted, error);
    if (is_done && deleted > 0) {
        pruner->clean_passes = 0;
        return true;
    }
    if (is_done && pruner->clean_passes < ERASING_PASSES) {
        pruner->clean_passes += records_erase_deleted(records);
    }
    pruner->next_us = now_us + (pruner->clean_passes == 0 ? SECOND_US
                                                          : min_int(interval_us(kept.visits_s),
                                                                    interval_us(kept.chat_s)));
    return is_done;
}
