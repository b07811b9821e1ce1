#include "base/stop.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t requests;

static void request_stop(int signal_number)
{
    (void)signal_number;
    requests = requests == 0 ? 1 : 2;
}

void stop_catch_signals(void)
{
    struct sigaction stop = {.sa_handler = request_stop};
    struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    /* With these signals ignored, a write that would raise one fails with an errno instead. */
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool stop_requested(void)
{
    return requests > 0;
}

bool stop_requested_again(void)
{
    return requests > 1;
}
