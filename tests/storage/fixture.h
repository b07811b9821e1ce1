/* A simulation whose server keeps a real archive in the scratch folder. */
#pragma once

#include "server/storage/archive.h"
#include "tests/sim/fixture.h"
#include "tests/storage/scratch.h"

static Archive *archive;

static inline void start_server(void)
{
    Error error;
    ReplayFolderConfig replays = {in_scratch("replays"), UINT64_MAX,
                                  .header.simulation_id = sim->catalog.simulation_id};
    archive = archive_open(&(ArchiveConfig){&sim->catalog, in_scratch("carom.db").text,
                                            KEEP_RESULTS_AND_ROOMS, &replays},
                           &error);
    cr_assert_not_null(archive, "%s", error.text);
    sim->config.storage = archive_hooks(archive);
    sim_start_server(sim);
    cr_assert(archive_start(archive, sim->server, &error), "%s", error.text);
}

static inline WriterEnd stop_server_within(int64_t patience_us)
{
    sim_stop_server(sim, false);
    WriterEnd end = archive_stop(archive, patience_us);
    archive_free(archive);
    archive = NULL;
    return end;
}

static inline void stop_server(void)
{
    cr_assert_eq(stop_server_within(60 * SECOND_US), WRITER_DONE);
}

static inline void open_world(void)
{
    open_scratch();
    open_sim();
}

static inline void close_world(void)
{
    if (archive != NULL) {
        stop_server_within(60 * SECOND_US);
    }
    close_sim();
    close_scratch();
}

/* The writer works in real time, so virtual time stands still while this waits. */
#define await_writer(condition)                                                                    \
    for (int waited_ms = 0; !(condition); waited_ms++) {                                           \
        require(waited_ms < 60000, "still not %s", #condition);                                    \
        clock_sleep_us(MS_US);                                                                     \
    }
