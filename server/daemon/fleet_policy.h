/* What the operator has set on a front, and each of its game servers follows: the settings that a
 * reload changes, the bans and mutes, the reserved rooms, and the high scores. For the admin
 * thread. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/lobby/reservation.h"

/* On a front, writes the policy anew as messages of a reply, and gives the directory its hash. */
void fleet_policy_refresh(MessageList *policy, Daemon *daemon);

/* A policy that a game server is reading. Start it as zeros. */
typedef struct FleetPolicy {
    bool has_settings; /* which every policy has */
    FleetSettings settings;
    AccessList access[ACCESS_KINDS];
    Reservation *reservations;
    uint32_t reservation_count;
    BestScores best_scores;
} FleetPolicy;

/* Ignores a message that is no part of a policy. */
void fleet_policy_add(FleetPolicy *policy, const FromFront *message);

/* Puts it in force, and throws out those whom it bans. It still needs clearing. */
void fleet_policy_apply(FleetPolicy *policy, Daemon *daemon);
void fleet_policy_clear(FleetPolicy *policy);
