/* What menus and shortcut keys make the program do. A function with no `Error` parameter shows its
 * own failure in a toast. */
#pragma once

#include "client/app/state/navigation.h"

/* Join options with the player's name and bot level, and the command line's network options.
 * `table` may be NULL. */
JoinOptions app_join_options(const App *app, const Table *table);

/* Both of these start a game and open the match screen. */
bool app_start_game(App *app, GameKind kind, const JoinOptions *options, Error *error);
void app_play(App *app, GameKind kind, const JoinOptions *options);

/* Joins the invite's room. If the invite names no room, opens the server's list of rooms. */
void app_join(App *app, const Invite *invite);

/* Moves the game to `leaving_game`, where it disconnects in the background. */
void app_leave_game(App *app);

/* Frees `leaving_game` if it has disconnected. With `waits`, blocks until it has. */
void app_free_leaving_game(App *app, bool waits);

/* Opens the replay at `path` in the viewer, ending any game or other replay. Fails and changes
 * nothing if the replay cannot be played, or if the player is hosting a game. */
bool app_watch(App *app, const char *path, Error *error);

void app_save_replay(App *app);
void app_copy_invite(App *app);

void app_play_sound(App *app, SoundRequest request);
