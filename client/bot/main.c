/* carom-bot: headless clients, for tests, probes and load. */
#include "base/log.h"
#include "base/memory.h"
#include "base/stop.h"
#include "client/bot/summary.h"

#include <errno.h>
#include <sodium.h>

#define GOODBYE_US SECOND_US

static const char about[] =
    "Usage: carom-bot ADDRESS [OPTIONS]\n"
    "\n"
    "Plays on a Carom server like a person, with no window, and reports how it went.\n"
    "ADDRESS is HOST[:PORT] or an invite, carom://HOST[:PORT][/ROOM][#KEY].\n";

typedef struct Troupe {
    JoinOptions options;
    int64_t count; /* 0 for one bot with the profile's key */
    int64_t seed;  /* -1 for any */
    double corrupt_after;
    const char *hash_log_path;
    bool as_json;

    Catalog catalog;
    Profile profile;
    FILE *hash_log;
    Recording recording; /* of the first bot */
    Bot *bots;
    size_t bot_count;
} Troupe;

static bool read_arguments(Troupe *t, int argc, char **argv, int *status)
{
    const Option options[] = {
        {"count", "N", "run this many clients, with throwaway keys", .integer = &t->count, .low = 1,
         .high = 4000},
        {"seed", "N", "of the players and the simulated link", .integer = &t->seed,
         .high = UINT32_MAX},
        {"corrupt-after", "SECONDS", "nudge a ball in its own world, once, to cause a desync",
         .real = &t->corrupt_after, .high = 1e7},
        {"hash-log", "FILE", "write TICK HASH for each confirmed tick (of the first client)",
         .text = &t->hash_log_path},
        {"json", .help = "print one JSON object for each client on exit", .flag = &t->as_json},
        {0},
    };
    const Command command = {"carom-bot", about, .tables = {options}};
    if (!join_options_read(&t->options, &command, argc, argv, status)) {
        return false;
    }
    if (t->options.address == NULL) {
        *status =
            options_complain(&command, &(Error){"which server? Give HOST[:PORT] or an invite"});
    }
    return t->options.address != NULL;
}

static void name_bots(Troupe *t)
{
    const char *name = t->options.join.name[0] != '\0' ? t->options.join.name : "Autopilot";
    for (size_t i = 0; i < t->bot_count; i++) {
        char number[16] = "";
        if (t->bot_count > 1) {
            text_format(number, sizeof number, " %zu", i + 1);
        }
        text_clean(t->bots[i].name, NAME_SIZE, name, MAX_NAME_CHARACTERS - strlen(number));
        text_append(t->bots[i].name, NAME_SIZE, "%s", number);
    }
}

static bool start_bots(Troupe *t, Error *error)
{
    ConnectionDef def = {.catalog = &t->catalog, .profile = &t->profile, .options = &t->options};
    def.server.port = t->options.invite.port;
    if (!profile_open(&t->profile, t->options.profile, error) ||
        !host_resolve(t->options.invite.host, &def.server.host, error) ||
        (t->count == 0 && !profile_claim_key(&t->profile, &def.key, error)) ||
        !recording_open(&t->recording, t->options.record, &t->catalog, error)) {
        return false;
    }
    if (t->hash_log_path != NULL && (t->hash_log = fopen(t->hash_log_path, "w")) == NULL) {
        return fail(error, "cannot write %s: %s", t->hash_log_path, strerror(errno));
    }
    if (t->hash_log != NULL) {
        setvbuf(t->hash_log, NULL, _IOLBF, 0);
    }
    t->bots[0].hash_log = t->hash_log;
    uint32_t random = t->seed >= 0 ? (uint32_t)t->seed : randombytes_random();
    for (size_t i = 0; i < t->bot_count; i++) {
        int64_t now_us = clock_now_us();
        def.key = t->count == 0 ? def.key : key_generate();
        def.recording = i == 0 && t->options.record != NULL ? &t->recording : NULL;
        def.seed = random_next(&random);
        t->bots[i].corrupt_at_us =
            t->corrupt_after >= 0 ? now_us + (int64_t)(t->corrupt_after * SECOND_US) : INT64_MAX;
        if (!bot_start(&t->bots[i], def, now_us, error)) {
            return false;
        }
    }
    return true;
}

/* Updates the bots until all are over, the time comes, or, if `heeds_signals`, a signal does. */
static void run_until(Troupe *t, int64_t end_us, bool heeds_signals)
{
    for (bool any_left = true;
         any_left && clock_now_us() < end_us && !(heeds_signals && stop_requested());) {
        any_left = false;
        for (size_t i = 0; i < t->bot_count; i++) {
            bot_update(&t->bots[i], clock_now_us());
            any_left |= !connection_is_over(t->bots[i].connection);
        }
        clock_sleep_us(MS_US);
    }
}

static void play(Troupe *t)
{
    double seconds = t->options.seconds;
    run_until(t, seconds > 0 ? clock_now_us() + (int64_t)(seconds * SECOND_US) : INT64_MAX, true);
    for (size_t i = 0; i < t->bot_count; i++) {
        bot_leave(&t->bots[i]);
    }
    run_until(t, clock_now_us() + GOODBYE_US, false);
}

static int report(Troupe *t)
{
    int status = EXIT_OK;
    for (size_t i = 0; i < t->bot_count; i++) {
        const Bot *bot = &t->bots[i];
        if (bot_error(bot) != NULL) {
            log_error("%s%s%s", t->bot_count > 1 ? bot->name : "", t->bot_count > 1 ? ": " : "",
                      bot_error(bot));
            status = EXIT_FAILED;
        }
        (t->as_json ? summary_print_json : summary_print_text)(bot);
    }
    if (t->hash_log != NULL && (ferror(t->hash_log) | fclose(t->hash_log)) != 0) {
        log_error("cannot write %s: %s", t->hash_log_path, strerror(errno));
        status = EXIT_FAILED;
    }
    Error error;
    if (!recording_close(&t->recording, &error)) {
        log_error("%s", error.text);
        status = EXIT_FAILED;
    }
    return status;
}

int main(int argc, char **argv)
{
    static Troupe troupe = {.seed = -1, .corrupt_after = -1, .profile.key_lock = -1};
    Troupe *t = &troupe;
    int status = EXIT_OK;
    log_start("carom-bot", LOG_INFO);
    if (!read_arguments(t, argc, argv, &status)) {
        return status;
    }
    stop_catch_signals();
    catalog_open(&t->catalog);
    t->bot_count = (size_t)max_int(t->count, 1);
    t->bots = must_allocate(t->bot_count, sizeof(Bot));
    name_bots(t);

    Error error;
    Error clean;
    if (start_bots(t, &error)) {
        play(t);
    } else {
        text_clean(clean.text, sizeof clean.text, error.text, sizeof clean.text);
        for (size_t i = 0; i < t->bot_count; i++) {
            t->bots[i].own_error = clean.text;
        }
    }
    status = report(t);

    for (size_t i = 0; i < t->bot_count; i++) {
        bot_close(&t->bots[i]);
    }
    free(t->bots);
    profile_close(&t->profile);
    catalog_close(&t->catalog);
    return status;
}
