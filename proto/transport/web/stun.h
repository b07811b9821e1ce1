/* All of ICE that an ICE-lite server needs: answering STUN binding requests (RFC 8489). */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Every server has the same ICE name and password, and pipes.js knows them too. They keep nothing
 * secret: DTLS and Noise do that. */
#define ICE_UFRAG "carom"
#define ICE_PASSWORD "caromnetwebrtcdirect0001"

enum { MAX_STUN_SIZE = 512 };

/* Whether the datagram starts as STUN does. */
bool stun_is_plausible(Bytes datagram);

/* Writes the success response to a valid binding request. Returns false for anything else, and for
 * a request that is smaller than its response, so that a forged one amplifies nothing. */
bool stun_answer(Bytes request, NetAddress from, ByteWriter *response);

/* Ends a message that has its header and other attributes, with its integrity and fingerprint. */
void stun_seal(ByteWriter *message);
