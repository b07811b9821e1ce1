/* What menus and shortcut keys make the program do. A function with no `Error` parameter shows its
 * own failure in a toast. */
#pragma once

#include "client/app/state/navigation.h"

/* Join options with the player's name and bot level, and the command line's network options.
 * `table` may be NULL. */
JoinOptions app_join_options(const App *app, const Table *table);

/* Claims the profile's key, unless that is done already. Offline games use a throwaway key instead,
 * so they work even if the profile cannot be written. */
bool app_claim_key(App *app, Error *error);

/* These start a game and open the match screen. The game takes over the host. */
bool app_start_hosted_game(App *app, Host *host, const JoinOptions *options, Error *error);
bool app_start_game(App *app, GameKind kind, const JoinOptions *options, Error *error);
void app_play(App *app, GameKind kind, const JoinOptions *options);

/* Joins the invite's room. If the invite names no room, opens the server's list of rooms. */
void app_join(App *app, const Invite *invite);

/* Moves the game to `leaving_game`, where it disconnects in the background. */
void app_leave_game(App *app);

/* Frees `leaving_game` if it has disconnected. With `waits` it is freed in any case, on the
 * desktop after blocking until it has. */
void app_free_leaving_game(App *app, bool waits);

/* Opens the replay at `path` in the viewer, ending any game or other replay. Fails and changes
 * nothing if the replay cannot be played, or if the player is hosting a game. */
bool app_watch(App *app, const char *path, Error *error);

/* The same for a replay's file that a server has sent. Returns whether it is shown. */
bool app_show_fetched_replay(App *app, Bytes file);

/* Opens the boards of the server that this connector is with. */
void app_open_boards(App *app, const Connector *server);

void app_save_replay(App *app);

/* The best form of an invite to the game's server: a link, or else one that only `carom` opens. */
InviteText app_invite_text(const App *app, const Invite *invite);

/* Both put an invite on the clipboard: this one, or the best to the game's room. */
void app_copy_text(App *app, const char *text);
void app_copy_invite(App *app);

void app_play_sound(App *app, SoundRequest request);
