/* Tells the operator how players can reach the server. */
#pragma once

#include "server/daemon/settings.h"

/* Prints the invite on stdout, and logs how far its address reaches. */
void announce_invite(const Settings *settings, NetAddress bound, const NetPublicKey *key);
