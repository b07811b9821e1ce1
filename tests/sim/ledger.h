/* Watches the server's rooms, apart from the server's own scoresheets, to check that each match
 * that begins gets exactly one result, and that the result names who really played. */
#pragma once

#include "server/lobby/server.h"

typedef struct SeenSeat {
    bool has_person;
    NetPublicKey key;
    char name[NAME_SIZE];
    bool is_gone;
    bool is_awaited; /* it has not been seen since the server started */
    bool had_stand_in;
} SeenSeat;

typedef struct SeenMatch {
    uint64_t room_id;
    uint32_t number;
    SeenSeat seats[MAX_SEATS];
    SeenSeat stored_seats[MAX_SEATS]; /* at the room's last checkpoint */
} SeenMatch;

enum { MAX_SEEN_MATCHES = 1000 }; /* as many as a server has rooms */

/* Zeros have seen nothing. */
typedef struct Ledger {
    SeenMatch open[MAX_SEEN_MATCHES]; /* begun, and with no result */
    uint32_t open_count;
    uint64_t outcomes[OUTCOME_ABANDONED + 1];
} Ledger;

/* These return what is wrong, or NULL. Call the first after each update that has played a tick, and
 * the second for all that the server stores. */
const char *ledger_watch(Ledger *ledger, const Server *server);
const char *ledger_note_saved(Ledger *ledger, const Server *server, const SavedRoom *saved);

/* A player can come back and leave again between two calls of ledger_watch. */
void ledger_note_join(Ledger *ledger, const NetFingerprint *key);

/* Goes back to the checkpoints, as a server does when it starts. Call the first before its rooms
 * are restored, and the second after. */
void ledger_rewind(Ledger *ledger);
void ledger_note_restored(Ledger *ledger, const Server *server);
