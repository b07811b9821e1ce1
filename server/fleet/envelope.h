/* Seals what a front and a game server send each other, with keys that follow from their two key
 * pairs. So a fleet has no secret to hand out. */
#pragma once

#include "server/fleet/message_list.h"
#include "server/lobby/ticket.h"

typedef struct PairKeys {
    NetPublicKey own;
    uint8_t sending[32], receiving[32];
    TicketKey tickets;
} PairKeys;

/* False if the other's key is a weak one. */
bool pair_keys_of_front(PairKeys *keys, const NetKeyPair *front, const NetPublicKey *game_server);
bool pair_keys_of_game_server(PairKeys *keys, const NetKeyPair *game_server,
                              const NetPublicKey *front);

/* The caller frees the result's data. */
MessageList envelope_seal(const PairKeys *keys, Bytes plain);

/* Whom it claims to be from. False if it is no envelope. */
bool envelope_sender(Bytes envelope, NetPublicKey *sender);

/* Decrypts it where it is, and points `plain` at the contents. False unless it is authentic. */
bool envelope_open(const PairKeys *keys, uint8_t *envelope, size_t size, Bytes *plain);
