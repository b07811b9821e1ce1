#include "base/log.h"
#include "server/daemon/commands.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"status", command_status}, {"health", command_health},
    {"admin", command_admin},   {"check-table", command_check_table},
    {"replay", command_replay}, {"ratings", command_ratings},
    {"check", command_check},
};

int main(int argc, char **argv)
{
    log_start("carom-server", LOG_INFO);
    for (size_t i = 0; argc > 1 && i < sizeof subcommands / sizeof *subcommands; i++) {
        if (strcmp(argv[1], subcommands[i].name) == 0) {
            return subcommands[i].run(argc - 1, argv + 1);
        }
    }
    return command_serve(argc, argv);
}
