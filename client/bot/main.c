/* carom-bot: headless clients, for tests, probes and load. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/stop.h"
#include "client/bot/bot.h"
#include "proto/carom/user_text.h"

#include <errno.h>
#include <sodium.h>

#define DISCONNECT_TIMEOUT_US SECOND_US

static const char about[] =
    "Usage: carom-bot ADDRESS [OPTIONS]\n"
    "\n"
    "Plays on a Carom server like a person, with no window, and reports how it went.\n"
    "ADDRESS is HOST[:PORT] or an invite, carom://HOST[:PORT][/ROOM][#KEY], or a link.\n";

typedef struct BotRun {
    JoinOptions options;
    int64_t count; /* 0 for one bot with the profile's key */
    int64_t seed;  /* -1 for a random seed */
    double corrupt_after;
    double still;     /* negative unless it is given */
    const char *then; /* as it was typed */
    Playlist playlist;
    const char *say;
    const char *hash_log_path;
    bool as_json;

    Catalog catalog;
    Profile profile;
    FILE *hash_log;
    Recording recording; /* of the first bot */
    Bot *bots;
    size_t bot_count;
} BotRun;

static bool read_arguments(BotRun *run, int argc, char **argv, int *status)
{
    const Option options[] = {
        {"count", "N", "run this many clients, with throwaway keys", .integer = &run->count,
         .low = 1, .high = 4000},
        {"seed", "N", "of the players and the simulated link", .integer = &run->seed,
         .high = UINT32_MAX},
        {"then", "MODE[:TABLE],...", "as the room's host, choose each in turn for the next match",
         .text = &run->then},
        {"still", "FRACTION", "hold the paddle there, from 0 to 1, and press nothing",
         .real = &run->still, .high = 1},
        {"say", "TEXT", "say this in the chat, once it is in the room", .text = &run->say},
        {"corrupt-after", "SECONDS", "nudge a ball in its own world, once, to cause a desync",
         .real = &run->corrupt_after, .high = 1e7},
        {"hash-log", "FILE", "write TICK HASH for each confirmed tick (of the first client)",
         .text = &run->hash_log_path},
        {"json", .help = "print one JSON object for each client on exit", .flag = &run->as_json},
        {0},
    };
    const Command command = {"carom-bot", about, .tables = {options}};
    if (!join_options_read(&run->options, &command, argc, argv, status)) {
        return false;
    }
    Error error = {"which server? Give HOST[:PORT] or an invite"};
    bool is_good = run->options.address != NULL &&
                   (run->then == NULL || playlist_parse(run->then, &run->playlist, &error) ||
                    fail(&error, "--then: %s", error.text)) &&
                   (run->say == NULL || chat_parse(run->say, (char[CHAT_SIZE]){0}, &error) ||
                    fail(&error, "--say: %s", error.text));
    *status = is_good ? *status : options_complain(&command, &error);
    /* With a playlist it says that it is ready only when it has chosen. */
    run->options.join.is_always_ready = run->playlist.count == 0;
    return is_good;
}

static void name_bots(BotRun *run)
{
    const char *name = run->options.join.name[0] != '\0' ? run->options.join.name : "Autopilot";
    for (size_t i = 0; i < run->bot_count; i++) {
        char number[16] = "";
        if (run->bot_count > 1) {
            text_format(number, sizeof number, " %zu", i + 1);
        }
        text_clean(run->bots[i].name, NAME_SIZE, name, MAX_NAME_CHARACTERS - strlen(number));
        text_append(run->bots[i].name, NAME_SIZE, "%s", number);
    }
}

static bool start_bots(BotRun *run, Error *error)
{
    ConnectionDef def = {
        .catalog = &run->catalog, .profile = &run->profile, .options = &run->options};
    if (!profile_open(&run->profile, run->options.profile, error) ||
        !address_resolve_all(run->options.invite.host, run->options.invite.port, &def.server,
                             error) ||
        (run->count == 0 && !profile_claim_key(&run->profile, &def.key, error)) ||
        !recording_open(&run->recording, run->options.record, &run->catalog, error)) {
        return false;
    }
    if (run->hash_log_path != NULL && (run->hash_log = fopen(run->hash_log_path, "w")) == NULL) {
        return fail(error, "cannot write %s: %s", run->hash_log_path, strerror(errno));
    }
    if (run->hash_log != NULL) {
        setvbuf(run->hash_log, NULL, _IOLBF, 0);
    }
    run->bots[0].hash_log = run->hash_log;
    uint32_t random = run->seed >= 0 ? (uint32_t)run->seed : randombytes_random();
    for (size_t i = 0; i < run->bot_count; i++) {
        int64_t now_us = clock_now_us();
        def.key = run->count == 0 ? def.key : net_key_generate();
        def.recording = i == 0 && run->options.record != NULL ? &run->recording : NULL;
        def.seed = random_next(&random);
        run->bots[i].still_fraction = run->still;
        run->bots[i].unsaid = run->say;
        run->bots[i].playlist = &run->playlist;
        run->bots[i].corrupt_at_us = run->corrupt_after >= 0
                                         ? now_us + (int64_t)(run->corrupt_after * SECOND_US)
                                         : INT64_MAX;
        if (!bot_start(&run->bots[i], def, now_us, error)) {
            return false;
        }
    }
    return true;
}

/* Updates the bots until all have disconnected, `end_us` passes, or, if `stops_on_signal`, a stop
 * signal arrives. */
static void run_until(BotRun *run, int64_t end_us, bool stops_on_signal)
{
    for (bool any_left = true;
         any_left && clock_now_us() < end_us && !(stops_on_signal && stop_requested());) {
        any_left = false;
        for (size_t i = 0; i < run->bot_count; i++) {
            bot_update(&run->bots[i], clock_now_us());
            any_left |= !connection_is_over(run->bots[i].connection);
        }
        clock_sleep_us(MS_US);
    }
}

static void play(BotRun *run)
{
    double seconds = run->options.seconds;
    run_until(run, seconds > 0 ? clock_now_us() + (int64_t)(seconds * SECOND_US) : INT64_MAX, true);
    for (size_t i = 0; i < run->bot_count; i++) {
        connection_leave(run->bots[i].connection);
    }
    run_until(run, clock_now_us() + DISCONNECT_TIMEOUT_US, false);
}

static int report(BotRun *run)
{
    int status = EXIT_OK;
    for (size_t i = 0; i < run->bot_count; i++) {
        Summary summary = bot_summary(&run->bots[i]);
        if (summary.error != NULL) {
            log_error("%s%s%s", run->bot_count > 1 ? summary.name : "",
                      run->bot_count > 1 ? ": " : "", summary.error);
            status = EXIT_FAILED;
        }
        (run->as_json ? summary_print_json : summary_print_text)(&summary);
    }
    if (run->hash_log != NULL && (ferror(run->hash_log) | fclose(run->hash_log)) != 0) {
        log_error("cannot write %s: %s", run->hash_log_path, strerror(errno));
        status = EXIT_FAILED;
    }
    Error error;
    if (!recording_close(&run->recording, &error)) {
        log_error("%s", error.text);
        status = EXIT_FAILED;
    }
    return status;
}

int main(int argc, char **argv)
{
    static BotRun bot_run = {.seed = -1, .corrupt_after = -1, .still = -1, .profile.key_lock = -1};
    BotRun *run = &bot_run;
    int status = EXIT_OK;
    log_start("carom-bot", LOG_INFO);
    if (!read_arguments(run, argc, argv, &status)) {
        return status;
    }
    stop_catch_signals();
    catalog_open(&run->catalog);
    run->bot_count = (size_t)max_int(run->count, 1);
    run->bots = must_allocate(run->bot_count, sizeof(Bot));
    name_bots(run);

    Error error;
    Error clean;
    if (start_bots(run, &error)) {
        play(run);
    } else {
        text_clean(clean.text, sizeof clean.text, error.text, sizeof clean.text);
        for (size_t i = 0; i < run->bot_count; i++) {
            run->bots[i].start_error = clean.text;
        }
    }
    status = report(run);

    for (size_t i = 0; i < run->bot_count; i++) {
        connection_free(run->bots[i].connection);
    }
    free(run->bots);
    profile_close(&run->profile);
    catalog_close(&run->catalog);
    return status;
}
