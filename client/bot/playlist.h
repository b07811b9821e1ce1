/* The matches that a bot chooses as its room's host: the list of --then. */
#pragma once

#include "client/online/client.h"

enum { MAX_PLAYLIST = 64 };

typedef struct Playlist {
    Setup items[MAX_PLAYLIST]; /* only their mode and table */
    uint32_t count;
} Playlist;

/* Reads MODE[:TABLE],... The tables are checked later, by the server's list. */
bool playlist_parse(const char *text, Playlist *playlist, Error *error);

/* Whether the server has all its tables. */
bool playlist_check(const Playlist *playlist, const ClientStatus *status, Error *error);

/* For a playlist that has passed that check. Between matches, it sends the command for the one that
 * follows `played` matches, or else says that the client is ready. Returns whether it sent either.
 * Both may be sent again until the roster shows them, so a lost connection loses neither. */
bool playlist_follow(const Playlist *playlist, size_t played, Client *client);
