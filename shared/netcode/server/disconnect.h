/* The ways in which a guest goes. Each frees it, unless it says otherwise. Texts go into the log.
 */
#pragma once

#include "server/lobby/internal.h"

/* It said goodbye. */
void departure_leave(Server *server, Guest *guest);

/* Tells it why it must go, if it is connected and has finished its handshake. */
void departure_dismiss(Server *server, Guest *guest, Reason reason, const char *text);

/* Its connection is over, and not by its own wish. A player's guest stays, to hold their place. */
void departure_drop(Server *server, Guest *guest, const char *why);

/* Drops those who have been silent, and gives up the places that have been held for too long. */
void departure_check_silence(Server *server);

/* Dismisses everyone. */
void departure_clear(Server *server, Reason reason, const char *text);
