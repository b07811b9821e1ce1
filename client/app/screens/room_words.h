/* Puts the state of a room into words, for the screens that show it. */
#pragma once

#include "client/online/status.h"

typedef struct Phrase {
    char text[256];
} Phrase;

/* How many bots the next match will have, with those that the mode needs. */
uint32_t setup_bots(const ClientStatus *status, const Setup *setup, const TableName *table);

/* Such as "Pong on Classic", and "first to 5 · 1 hard bot". */
Phrase describe_game(const Setup *setup);
Phrase describe_rules(const ClientStatus *status);

/* Such as "host · ready". */
Phrase describe_member(const Roster *roster, const RoomMember *member);

/* What the room is doing or waiting for. */
Phrase describe_wait(const ClientStatus *status);

/* The names of the other players who ask for a pause, or of those who do not. Empty for none. */
Phrase name_pausing(const Roster *roster, bool wants_pause);

/* Why a client in a fleet has no room just now. */
Phrase describe_finding(const ClientStatus *status);
