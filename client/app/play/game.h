/* A game in progress: the players at this machine, and the local server if there is
 * one. */
#pragma once

#include "client/app/input/controls.h"
#include "client/app/play/auto_save.h"
#include "client/app/play/connector.h"
#include "client/app/play/host.h"
#include "client/app/play/input_log.h"
#include "client/app/play/local_server.h"
#include "client/app/status/chat_notices.h"
#include "client/app/status/net_history.h"
#include "game/autopilot.h"

typedef enum GameKind {
    GAME_SOLO,
    GAME_SIDE_BY_SIDE, /* two people at this machine */
    GAME_IN_TURNS,     /* `turn_takers` people at this machine, who share the controls */
    GAME_HOSTED,
    GAME_ONLINE,
} GameKind;

/* The other pointers are borrowed, and must outlive the game. */
typedef struct GameDef {
    GameKind kind;
    JoinOptions options;
    NetKeyPair key;
    Host *host; /* of GAME_HOSTED; the game owns it, even if it fails to start */
    bool autoplay;
    bool prints_json; /* a summary, when the game is left */
    const Catalog *catalog;
    Profile *profile;
    const Bindings *bindings;
    const Pads *pads;
    const Canvas *canvas;
    InputLog *input_log;
    Device device; /* whose hints are shown at first */
    uint32_t turn_takers;
} GameDef;

typedef struct Game Game;

typedef struct LocalPlayer {
    Game *game;
    Connector connector;
    Controls controls;
    Autopilot pilot;
    Tick next_tick; /* the tick that the player's next input is for */
} LocalPlayer;

struct Game {
    GameDef def;
    LocalServer local_server; /* of an offline game */
    Recording recording;
    AutoSave auto_save;
    LocalPlayer players[MAX_PINBALL_SEATS];
    uint32_t player_count;
    ChatLog chat;
    ChatNotices notices;
    NetHistory net;
    MispredictionStats mispredictions; /* counted only for the summary */
    uint32_t score;                    /* in the latest frame */
    bool is_paused;                    /* offline, a pause stops `now_us` */
    bool is_previewing;     /* the lobby covers the warm-up, and the autopilot plays it for show */
    bool is_warming_up;     /* the player has left the lobby to play the warm-up */
    bool is_typing;         /* as the server was last told */
    uint32_t results_shown; /* as ClientStatus.result_count */
    RoomPhase shown_phase;  /* the room's, when the screens last followed it */
    bool awaits_screens;    /* a match has started, and the screens have yet to make way */
    Error refusal;          /* of a command, still to be shown; or empty */
    int64_t now_us;
    int64_t left_us; /* when game_leave was called, or 0 */
};

/* NULL on failure. */
Game *game_start(const GameDef *def, Error *error);

/* Starts to disconnect. Keep calling game_update until game_is_over, which takes under a second. */
void game_leave(Game *game);
bool game_is_over(Game *game);

/* Frees the game. Returns false if its recording failed. */
bool game_free(Game *game, Error *error);

void game_handle(Game *game, const UserEvent *event);
void game_release_controls(Game *game);

/* Online, a bot stands in for a player who is away. */
void game_set_away(Game *game, bool is_away);

/* An offline game has no delay to hide, and ignores it. */
void game_set_input_delay(Game *game, uint32_t ticks);

/* Sends a command for each player at this machine. False, with `refusal` set, if there is no
 * connection. */
bool game_command(Game *game, const ToServer *command);

/* Tells the room, so that it does not hurry the player. */
void game_set_typing(Game *game, bool is_typing);

void game_update(Game *game, int64_t elapsed_us);

/* Returns false while there is nothing to draw. */
bool game_frame(Game *game, Frame *frame);

Camera game_camera(const Game *game);

/* An invite to the game's room. */
Invite game_invite(const Game *game);

/* Whether there is a room to invite anyone to. */
bool game_has_room(const Game *game);

/* That of the first player at this machine. NULL until the server's name has been looked up. */
static inline Client *game_client(const Game *game)
{
    const Connection *connection = game->players[0].connector.connection;
    return connection != NULL ? connection->client : NULL;
}

static inline const ClientStatus *game_status(const Game *game)
{
    return connector_status(&game->players[0].connector);
}

static inline bool game_has_failed(const Game *game)
{
    return connector_has_failed(&game->players[0].connector);
}

static inline bool game_is_offline(const Game *game)
{
    return game->def.kind != GAME_HOSTED && game->def.kind != GAME_ONLINE;
}

/* The seat that is shown as "you": where people take turns, the one whose turn it is. NO_SEAT for a
 * spectator, or when two play side by side. */
static inline uint32_t game_seat(const Game *game, const Scoreboard *scoreboard)
{
    return game->def.kind == GAME_IN_TURNS ? scoreboard->turn
           : game->player_count == 1       ? game_status(game)->seat
                                           : NO_SEAT;
}
