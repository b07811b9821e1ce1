/* Keeps the evidence of a desync until the server's world comes to compare it with. */
#pragma once

#include "client/online/observer.h"

typedef struct Desync {
    uint8_t *own_world; /* owned; NULL while there is no desync */
    size_t size;
    DesyncReport report;
} Desync;

static inline bool desync_is_open(const Desync *desync)
{
    return desync->own_world != NULL;
}

void desync_open(Desync *desync, Tick tick, Bytes own_snapshot, uint32_t server_hash);

/* Completes the report. `spare` is a world on the same table, and is overwritten. */
void desync_explain(Desync *desync, const World *servers, World *spare);

void desync_close(Desync *desync);

/* The report for people: a headline, then a line for each field. */
void desync_report_text(const DesyncReport *report, char *out, size_t size);
