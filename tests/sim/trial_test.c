/* A few trials of the soak. A seed that once failed belongs here. */
#include "tests/sim/trial.h"
#include "tests/unit/check.h"

Test(trial, everyone_converges_after_every_kind_of_fault, LONG_TEST)
{
    static const uint32_t seeds[] = {1, 2, 3, 4, 5, 6, 7, 30, 82, 1058, 7250, 102344, 3898599128};
    Tally tally = {0};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        trial_run(seeds[i], &tally);
    }
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        cr_assert_gt(tally.faults[fault], 0, "no %s", fault_names[fault]);
    }
    cr_assert(tally.touches > 0 && tally.rollbacks > 0 && tally.repairs > 0 && tally.resumes > 0);
    cr_assert(tally.hashes_checked_by_pipe[PIPE_KIND_WEBRTC] > 0 &&
              tally.hashes_checked_by_pipe[PIPE_KIND_WEBSOCKET] > 0);
}

Test(trial, a_seed_gives_the_same_trial_again)
{
    Tally first = {0};
    Tally second = {0};
    cr_assert_eq(trial_run(4, &first), trial_run(4, &second));
    cr_assert_arr_eq(&first, &second, sizeof first);
}
