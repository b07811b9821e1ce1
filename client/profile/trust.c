#include "client/profile/trust.h"

#include "base/log.h"

#include <string.h>

static bool same_key(const NetFingerprint *a, const NetFingerprint *b)
{
    return strcmp(a->text, b->text) == 0;
}

Verdict trust_judge(const Profile *profile, const KeyQuestion *question, Error *error)
{
    const Invite *invite = question->invite;
    const NetFingerprint *offered = &question->offered;
    bool is_invited = invite->fingerprint.text[0] != '\0';
    if (is_invited && !same_key(&invite->fingerprint, offered)) {
        fail(error,
             "wrong server key: the invite says %s, but the server has %s. Ask for a new invite",
             invite->fingerprint.text, offered->text);
        return KEY_WRONG;
    }
    if (net_address_is_loopback(question->address)) {
        return KEY_TRUSTED;
    }
    char server[INVITE_SIZE];
    text_format(server, sizeof server, "%s:%u", invite->host, invite->port);
    NetFingerprint known;
    if (!profile_recall_server(profile, server, &known, error) && !is_invited) {
        return KEY_WRONG;
    }
    if (same_key(&known, offered)) {
        return KEY_TRUSTED;
    }
    if (known.text[0] != '\0' && !is_invited && !question->trust_new_key) {
        fail(error,
             "the server's key has changed from %s to %s. Someone may be posing as it. If its "
             "operator says that this is right, use --trust-new-key",
             known.text, offered->text);
        return KEY_CHANGED;
    }
    if (!profile_remember_server(profile, server, offered, error)) {
        log_warning("%s", error->text);
    }
    return KEY_TRUSTED;
}
