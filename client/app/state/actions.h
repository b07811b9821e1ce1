/* What screens and keys have the program do. Those without an error say so themselves if they fail.
 */
#pragma once

#include "client/app/state/navigation.h"

/* The player's name and link, and the table if one is given. */
JoinOptions app_join_options(const App *app, const Table *table);

/* Starts a game and opens its screen. */
bool app_start_game(App *app, GameKind kind, const JoinOptions *options, Error *error);
void app_play(App *app, GameKind kind, const JoinOptions *options);

/* Goes to the invite's room, or else to its server's list of them. */
void app_join(App *app, const Invite *invite);

/* The game says goodbye in the background, until it is cleared away. */
void app_leave_game(App *app);
void app_free_leaving_game(App *app, bool waits);

/* Leaves any game or replay for this one, unless it cannot be opened or others
 * are playing on our server. */
bool app_watch(App *app, const char *path, Error *error);

void app_save_replay(App *app);
void app_copy_invite(App *app);

void app_play_sound(App *app, SoundRequest request);
