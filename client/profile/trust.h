/* Whether a server's key is the one to expect: the invite's, or else the one first seen there. */
#pragma once

#include "client/profile/profile.h"
#include "proto/carom/invite.h"

typedef enum Verdict {
    KEY_TRUSTED,
    KEY_WRONG,   /* not the invite's, or the profile cannot be read */
    KEY_CHANGED, /* not the one seen before; the player may choose to trust it */
} Verdict;

typedef struct KeyQuestion {
    const Invite *invite;
    NetAddress address; /* that the invite's host resolved to */
    NetFingerprint offered;
    bool trust_new_key;
} KeyQuestion;

/* Checks the offered key. A trusted key is remembered, except on loopback, where servers come and
 * go on one port. */
Verdict trust_judge(const Profile *profile, const KeyQuestion *question, Error *error);
