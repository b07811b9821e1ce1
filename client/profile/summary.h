/* How a client's time on a server went, for stdout. */
#pragma once

#include "client/profile/connection.h"

typedef struct Summary {
    const char *name;
    const Connection *connection; /* NULL if none was ever opened */
    uint32_t score;               /* in the latest frame */
    const MispredictionStats *mispredictions;
    const char *error; /* or NULL */
} Summary;

/* Each prints one line. The text is left out for a client that never joined. */
void summary_print_json(const Summary *summary);
void summary_print_text(const Summary *summary);
