/* Trials, one after another, until enough hours have been played. */
#include "base/log.h"
#include "base/options.h"
#include "tests/sim/trial.h"

#include <inttypes.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

static const char about[] =
    "Usage: ./run soak [--sanitize] [OPTIONS]\n"
    "\n"
    "Plays matches on a simulated network, under faults that a seed picks.\n";

static char last_words[128];

static void say_last_words(int number)
{
    (void)number;
    _exit(write(STDERR_FILENO, last_words, strlen(last_words)) < 0 ? EXIT_USAGE : EXIT_FAILED);
}

static void print_tally(const Tally *tally)
{
    printf("Faults:");
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        printf(" %" PRIu64 " %s%s", tally->faults[fault], fault_names[fault],
               fault + 1 < FAULT_COUNT ? "," : ".\n");
    }
    printf("Clients: %" PRIu64 " hashes checked, %" PRIu64 " hits, %" PRIu64 " rollbacks, %" PRIu64
           " repairs, %" PRIu64 " resumes.\n",
           tally->hashes_checked, tally->touches, tally->rollbacks, tally->repairs, tally->resumes);
    printf("Of those hashes, %" PRIu64 " came by WebRTC and %" PRIu64 " by WebSocket.\n",
           tally->hashes_checked_by_pipe[PIPE_KIND_WEBRTC],
           tally->hashes_checked_by_pipe[PIPE_KIND_WEBSOCKET]);
    printf("Results: %" PRIu64 " played, %" PRIu64 " forfeits, %" PRIu64 " abandoned.\n",
           tally->outcomes[OUTCOME_PLAYED], tally->outcomes[OUTCOME_FORFEIT],
           tally->outcomes[OUTCOME_ABANDONED]);
}

static int soak(uint32_t first_seed, double hours)
{
    Tally tally = {0};
    int64_t started_us = clock_now_us();
    double played_hours = 0;
    size_t first_heap_kib = 0;
    uint32_t seed = first_seed;
    do {
        text_format(last_words, sizeof last_words,
                    "FAILED. To see it again: ./run soak --seed %u --hours 0\n", seed);
        int whole_hours = (int)played_hours;
        played_hours += trial_run(seed, &tally) / 3600;
        first_heap_kib = seed++ == first_seed ? heap_in_use() / 1024 : first_heap_kib;
        if ((int)played_hours != whole_hours) {
            fprintf(stderr, "%d h played\n", (int)played_hours);
        }
    } while (played_hours < hours);

    double seconds = (double)(clock_now_us() - started_us) / SECOND_US;
    printf("Seeds %u to %u: %.2f hours of matches in %.1f s, %.0f times real time.\n", first_seed,
           seed - 1, played_hours, seconds, played_hours * 3600 / seconds);
    print_tally(&tally);
    printf("Heap: %zu KiB after the first trial, %zu KiB after the last.\n", first_heap_kib,
           heap_in_use() / 1024);
    if (tally.hashes_checked == 0 || (hours > 0 && tally.touches * tally.rollbacks == 0)) {
        log_error("nobody played");
        return EXIT_FAILED;
    }
    printf("No invariant was broken.\n");
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    double hours = 0;
    int64_t seed = -1;
    bool is_verbose = false;
    const Option options[] = {
        {"hours", "N", "of matches; 0 for one trial", "100", .real = &hours, .high = 1e6},
        {"seed", "N", "of the first trial; each next one has the next", .integer = &seed,
         .high = UINT32_MAX},
        {"verbose", .help = "log each fault, and what the server does", .flag = &is_verbose},
        {0},
    };
    const Command command = {"soak", about, .tables = {options}};
    int status = EXIT_OK;
    log_start(command.name, LOG_ERROR);
    if (!options_read(&command, argc, argv, &status)) {
        return status;
    }
    /* A sanitizer reports a bad access itself, and then aborts. */
    struct sigaction existing;
    sigaction(SIGSEGV, NULL, &existing);
    if (existing.sa_handler == SIG_DFL) {
        signal(SIGSEGV, say_last_words);
        signal(SIGFPE, say_last_words);
    }
    signal(SIGABRT, say_last_words);
    if (is_verbose) {
        log_start(command.name, LOG_INFO);
    }
    return soak(seed >= 0 ? (uint32_t)seed : randombytes_random(), hours);
}
