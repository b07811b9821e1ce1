#include "base/log.h"
#include "server/daemon/commands.h"

#include <string.h>

int main(int argc, char **argv)
{
    log_start("carom-server", LOG_INFO);
    if (argc > 1 && strcmp(argv[1], "status") == 0) {
        return command_status(argc - 1, argv + 1);
    }
    if (argc > 1 && strcmp(argv[1], "check-table") == 0) {
        return command_check_table(argc - 1, argv + 1);
    }
    if (argc > 1 && strcmp(argv[1], "replay") == 0) {
        return command_replay(argc - 1, argv + 1);
    }
    return command_serve(argc, argv);
}
