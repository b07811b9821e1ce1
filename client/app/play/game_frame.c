/* Makes one frame of those that the players at this machine each have. */
#include "client/app/play/game.h"

static bool frame_of(const LocalPlayer *player, Frame *frame)
{
    const Connection *connection = player->connector.connection;
    return connection != NULL && client_frame(connection->client, player->game->now_us, frame);
}

/* Merges the frames of two players at one machine. Each client draws its own end in the present,
 * and the two agree halfway. Taking each ball from the client that lags less on it is fair to
 * both. */
static void merge_second_frame(const Game *game, Frame *frame, const Frame *second)
{
    const ClientStatus *status = connector_status(&game->players[1].connector);
    for (int i = 0; i < MAX_BALLS; i++) {
        if (second->view.balls[i].id == frame->view.balls[i].id &&
            second->timings[i].lag_ticks < frame->timings[i].lag_ticks) {
            frame->view.balls[i] = second->view.balls[i];
            frame->timings[i].tick = second->timings[i].tick;
        }
    }
    for (uint32_t i = 0; i < status->table->mover_count; i++) {
        if (mover_element(status->table, i)->seat == status->seat) {
            frame->view.movers[i] = second->view.movers[i];
        }
    }
}

bool game_frame(Game *game, Frame *frame)
{
    Frame second;
    bool has_frame = frame_of(&game->players[0], frame);
    for (uint32_t i = 1; has_frame && i < game->player_count; i++) {
        if (!frame_of(&game->players[i], &second)) {
            continue;
        }
        if (game->def.kind == GAME_SIDE_BY_SIDE) {
            merge_second_frame(game, frame, &second);
        } else if (connector_status(&game->players[i].connector)->seat ==
                   frame->view.scoreboard.turn) {
            *frame = second; /* only that client draws the ball in the present */
        }
    }
    if (has_frame) {
        uint32_t seat = game_status(game)->seat;
        game->score = seat != NO_SEAT ? frame->view.scoreboard.seats[seat].score : 0;
    }
    return has_frame;
}
