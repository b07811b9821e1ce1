/* Keeps one guest's copy of the match going: a snapshot, then the inputs played since.
 *
 * Joining, getting a seat, falling far behind and repairing a desync all start a new stream in the
 * same way, at a cost that does not depend on the match's age. Nobody else pauses. */
#pragma once

#include "netcode/server/connection.h"
#include "proto/drops.h"

/* Sends the world at a tick that the room remembers. */
void stream_restart(Guest *guest, Tick tick);

/* Sends the inputs that the guest has not acknowledged. */
void stream_publish(Guest *guest, int64_t now_us);

/* Takes an authentic tick packet. The room's next tick is due at `next_tick_us`. */
void stream_receive(Guest *guest, Bytes plain, int64_t now_us, int64_t next_tick_us, Drops *drops);

/* False if the request is about an old stream, or repeats one that is still waiting. */
bool stream_request_repair(Guest *guest, const RepairRequest *request, int64_t now_us);
