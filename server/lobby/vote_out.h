/* The vote to remove someone from a public room. It takes more than half of the others, and at
 * least two. A vote never decides a match: a player who is voted out is silenced, and goes when the
 * match is over. */
#pragma once

#include "server/lobby/room.h"

/* Against the member with this id, in place of any vote before. With 0 it is taken back. */
bool vote_out_cast(Member *voter, uint32_t id, int64_t now_us, Error *error);

/* Lets old votes lapse, and removes those who have been voted out. Call it about once a second. It
 * may close the room. */
void vote_out_update(Room *room, int64_t now_us);
