#include "tests/bench/load_process.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/log.h"
#include "game/input.h"
#include "proto/carom/invite.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void load_fail(const char *what)
{
    log_error("%s", what);
    exit(EXIT_FAILURE);
}

/* The first of the cores that the program was given, or the last. */
static void keep_to_core(bool is_first)
{
    static cpu_set_t given;
    if (CPU_COUNT(&given) == 0) {
        sched_getaffinity(0, sizeof given, &given);
    }
    cpu_set_t one = {0};
    for (size_t i = 0; i < CPU_SETSIZE && CPU_COUNT(&one) == 0; i++) {
        size_t core = is_first ? i : CPU_SETSIZE - 1 - i;
        if (CPU_ISSET(core, &given)) {
            CPU_SET(core, &one);
        }
    }
    sched_setaffinity(0, sizeof one, &one);
}

Process process_start(const char *const *arguments, const char *log_path)
{
    int output[2];
    keep_to_core(false);
    Process process = {pipe2(output, O_CLOEXEC) == 0 ? fork() : -1};
    if (process.id < 0) {
        load_fail("cannot start a process");
    }
    if (process.id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        keep_to_core(true);
        dup2(output[1], STDOUT_FILENO);
        dup2(open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDERR_FILENO);
        execve(arguments[0], (char *const *)arguments, (char *[]){NULL});
        _exit(EXIT_FAILURE);
    }
    close(output[1]);
    char line[INVITE_SIZE] = "";
    Invite invite;
    if (read(output[0], line, sizeof line - 1) <= 0 ||
        !invite_parse(text_trim(line, "\n"), &invite, &(Error){0})) {
        load_fail("the server did not start");
    }
    close(output[0]);
    process.address = net_address_ipv4(HOST_LOOPBACK, invite.port);
    return process;
}

void process_stop(const Process *process)
{
    int status = 0;
    if (kill(process->id, SIGTERM) != 0 || waitpid(process->id, &status, 0) < 0 || status != 0) {
        load_fail("the server did not end well");
    }
}

/* The number after `label` in a file of /proc, or -1. */
static double read_number(const char *folder, const char *name, const char *label)
{
    Path path;
    char *text = path_join(&path, folder, name, &(Error){0})
                     ? file_read_text(path.text, 1 << 16, &(Error){0})
                     : NULL;
    const char *found = text != NULL ? strstr(text, label) : NULL;
    double number = found != NULL ? strtod(found + strlen(label), NULL) : -1;
    free(text);
    return number;
}

double process_cpu_seconds(const Process *process, const char *thread)
{
    char tasks[64];
    text_format(tasks, sizeof tasks, "/proc/%d/task", process->id);
    DIR *folder = opendir(tasks);
    double ns = 0;
    for (const struct dirent *each; folder != NULL && (each = readdir(folder)) != NULL;) {
        char task[512];
        text_format(task, sizeof task, "%s/%s", tasks, each->d_name);
        if (thread != NULL ? each->d_name[0] != '.' && read_number(task, "comm", thread) >= 0
                           : strtol(each->d_name, NULL, 10) == process->id) {
            ns += read_number(task, "schedstat", "");
        }
    }
    if (folder == NULL || ns < 0) {
        load_fail("the server's CPU time cannot be read");
    }
    closedir(folder);
    return ns / 1e9;
}

double process_peak_mib(const Process *process)
{
    char folder[64];
    text_format(folder, sizeof folder, "/proc/%d", process->id);
    return read_number(folder, "status", "VmHWM:") / 1024;
}

void run_clients(uint32_t count, double seconds,
                 void (*update)(void *context, uint32_t index, int64_t now_us), void *context)
{
    int64_t round_us = clock_now_us();
    for (int64_t end_us = round_us + (int64_t)(seconds * SECOND_US); clock_now_us() < end_us;
         round_us += TICK_US) {
        for (uint32_t i = 0; i < count; i++) {
            int64_t early_us = round_us + (int64_t)i * TICK_US / count - clock_now_us();
            clock_sleep_us(early_us >= MS_US ? early_us : 0);
            update(context, i, clock_now_us());
        }
        round_us =
            clock_now_us() - round_us > 2 * (int64_t)TICK_US ? clock_now_us() - TICK_US : round_us;
    }
}
