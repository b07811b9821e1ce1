/* Decides when the writer deletes the visits and the chat that are past their time, and sees that
 * no copy of them stays on the disk. */
#pragma once

#include "server/storage/records.h"

/* Set `retention` and zero the rest, again whenever the retention changes. */
typedef struct AuditPruner {
    Retention retention;
    int64_t next_us;
    uint32_t clean_passes; /* in a row, that deleted nothing and left no copy */
} AuditPruner;

static inline bool audit_pruner_is_due(const AuditPruner *pruner, int64_t now_us)
{
    return now_us >= pruner->next_us;
}

bool audit_pruner_run(AuditPruner *pruner, Records *records, int64_t now_us, Error *error);
