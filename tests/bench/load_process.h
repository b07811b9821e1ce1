/* A server under test: a child process on one core, while this one keeps to another. */
#pragma once

#include "proto/carom/network.h"

#include <sys/types.h>

typedef struct Process {
    pid_t id;
    NetAddress address; /* from the first line that it prints */
} Process;

/* Its log goes to the file. These three end the program on failure. */
Process process_start(const char *const *arguments, const char *log_path);
void process_stop(const Process *process);
_Noreturn void load_fail(const char *what);

/* Of its threads whose names contain this, so with "" of all; or with NULL of its first. */
double process_cpu_seconds(const Process *process, const char *thread);

/* The most that it has ever had resident. */
double process_peak_mib(const Process *process);

/* Calls `update` for each of `count` sockets once a tick, spread evenly over the tick. */
void run_clients(uint32_t count, double seconds,
                 void (*update)(void *context, uint32_t index, int64_t now_us), void *context);
