/* Long-term keys, beyond what <carom/net.h> declares of them. */
#pragma once

#include <carom/net.h>

/* Starts libsodium, and checks that a definition's key pair is one. */
bool key_check(const NetKeyPair *key, NetFailure *failure);

bool key_equal(const NetPublicKey *a, const NetPublicKey *b);
