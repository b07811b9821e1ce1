/* What the front of a fleet gives a player, for a game server to admit them by. A ticket is signed
 * with a key that only those two servers share, and holds for one player's key and one room. */
#pragma once

#include "base/text.h"
#include "proto/carom/messages.h"

typedef struct TicketKey {
    uint8_t bytes[32];
} TicketKey;

/* Writes the ticket, and its room, to the referral. */
void ticket_issue(const Ticket *ticket, const TicketKey *key, const NetPublicKey *player,
                  Referral *referral);

/* Reads a join's ticket. Otherwise returns why it is refused, with a text for the player:
 * NET_ERROR_NO_ROOM if a new ticket would do. */
NetError ticket_check(const Join *join, const TicketKey *key, const NetPublicKey *player,
                      int64_t now_us, Ticket *ticket, Error *error);
