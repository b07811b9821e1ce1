/* Keeps one client's copy of its room going: a snapshot, then the inputs played since.
 *
 * Joining, getting a slot, falling far behind and repairing a desync all start a new stream in the
 * same way, at a cost that does not depend on the room's age. Nobody else pauses. */
#pragma once

#include "netcode/server/internal.h"

/* Starts a new stream at the room's present tick, if the member is connected. */
void stream_restart(NetMember *member);

/* Frees what the stream holds of its room. Call it before the member's room or level changes. */
void stream_stop(NetMember *member);

/* The rest are for a member that is connected. */

/* After each tick: sends what the client has not acknowledged. */
void stream_publish(NetMember *member);

/* Says that the ticks so far will be acknowledged late for another reason than a queue. */
void stream_ignore_delay(NetMember *member);

/* Takes an authentic input packet. */
void stream_receive(NetMember *member, Bytes plain);

/* False if the request is about an old stream, or repeats one that is still being served. */
bool stream_request_repair(NetMember *member, const WireRepairRequest *request);

void stream_note_progress(NetMember *member, const WireProgress *progress);
