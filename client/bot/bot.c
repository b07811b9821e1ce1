#include "client/bot/bot.h"

#include "base/time_units.h"
#include "game/netcode.h"

#include <inttypes.h>

static const ClientStatus *status_of(const Bot *bot)
{
    return client_status(bot->connection->client);
}

static Input decide(void *context, const View *view)
{
    Bot *bot = context;
    if (bot->still_fraction >= 0) {
        return (Input){.axis = (uint16_t)(bot->still_fraction * AXIS_MAX + 0.5)};
    }
    return autopilot_decide(&bot->pilot, status_of(bot)->table, status_of(bot)->seat, view);
}

static void log_hash(void *context, Tick tick, uint64_t hash, const Events *events)
{
    (void)events;
    const Bot *bot = context;
    if (bot->hash_log != NULL) {
        fprintf(bot->hash_log, "%" PRIu32 " %016" PRIx64 "\n", tick, hash);
    }
}

static void choose_matches(Bot *bot, int64_t now_us)
{
    const ClientStatus *status = status_of(bot);
    if (bot->playlist->count == 0 || status->phase != NET_PHASE_RUNNING || status->is_catching_up ||
        now_us < bot->next_command_us) {
        return;
    }
    if (!playlist_check(bot->playlist, status, &bot->playlist_error)) {
        connection_leave(bot->connection);
    } else if (playlist_follow(bot->playlist, json_array_size(bot->connection->matches),
                               bot->connection->client)) {
        bot->next_command_us = now_us + SECOND_US;
    }
}

bool bot_start(Bot *bot, ConnectionDef def, int64_t now_us, Error *error)
{
    def.name = bot->name;
    def.controller = (Controller){bot, decide, log_hash};
    def.mispredictions = &bot->mispredictions;
    bot->pilot = autopilot_start(random_next(&def.seed));
    bot->connection = connection_open(&def, now_us, error);
    return bot->connection != NULL;
}

/* Takes a frame as a window would, so that the statistics on what a player sees are collected. */
static void take_frame(Bot *bot, int64_t now_us)
{
    Frame frame;
    uint32_t seat = status_of(bot)->seat;
    if (client_frame(bot->connection->client, now_us, &frame)) {
        bot->score = seat != NO_SEAT ? frame.view.scoreboard.seats[seat].score : 0;
    }
}

void bot_update(Bot *bot, int64_t now_us)
{
    if (now_us >= bot->corrupt_at_us && status_of(bot)->phase == NET_PHASE_RUNNING) {
        bot->corrupt_at_us = INT64_MAX;
        client_corrupt(bot->connection->client, netcode_corrupt_ball, NULL);
    }
    connection_update(bot->connection, now_us);
    choose_matches(bot, now_us);
    if (bot->unsaid != NULL && client_say(bot->connection->client, bot->unsaid, &(Error){0})) {
        bot->unsaid = NULL;
    }
    if (now_us >= bot->next_frame_us) {
        bot->next_frame_us = now_us + TICK_US;
        take_frame(bot, now_us);
    }
}

Summary bot_summary(const Bot *bot)
{
    return (Summary){bot->name, bot->connection, bot->score, &bot->mispredictions,
                     bot->start_error != NULL              ? bot->start_error
                     : bot->playlist_error.text[0] != '\0' ? bot->playlist_error.text
                                                           : connection_error(bot->connection)};
}
