#include "base/clock.h"
#include "game/match.h"
#include "replay/replay.h"
#include "server/storage/replay_folder.h"
#include "tables/catalog.h"
#include "tests/storage/scratch.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define DAY_S INT64_C(86400)

static Catalog catalog;
static ReplayFolder *replays;
static ReplaySegment *segment;
static int64_t today_s;
static Error error;

static void start(void)
{
    open_scratch();
    catalog_open(&catalog);
    World *world = world_create(catalog.tables[0], &(MatchSettings){0});
    segment = segment_start(world);
    segment_add(segment, &(TickInputs){0}, 0);
    world_free(world);
    today_s = clock_date_s();
}

static void stop(void)
{
    replay_folder_close(replays);
    free(segment);
    catalog_close(&catalog);
    close_scratch();
}

TestSuite(replay_folder, .init = start, .fini = stop);

static void reopen(uint64_t quota_bytes, int64_t date_s)
{
    replay_folder_close(replays);
    replays = replay_folder_open(
        &(ReplayFolderConfig){in_scratch("replays"), quota_bytes, 30 * DAY_S}, date_s, &error);
    cr_assert(replays != NULL && replay_folder_prune(replays, date_s, &error), "%s", error.text);
}

static Path add(uint64_t recording, bool is_last, int64_t date_s)
{
    Path path;
    cr_assert(replay_folder_add(replays,
                                &(ReplayPart){recording, .segment = segment, .is_last = is_last},
                                date_s, &error),
              "%s", error.text);
    path_join(&path, in_scratch("replays").text, replay_folder_name_of(replays, recording), &error);
    cr_assert(replay_folder_prune(replays, date_s, &error));
    return path;
}

Test(replay_folder, the_oldest_go_when_the_quota_is_passed_and_other_files_never)
{
    reopen(5000, today_s);
    put_file(in_scratch("replays/notes.txt").text, (Bytes){0});
    static Path paths[40];
    for (uint64_t i = 0; i < COUNT_OF(paths); i++) {
        paths[i] = add(i + 1, true, today_s);
    }
    size_t total = 0;
    size_t kept = 0;
    for (struct stat status; stat(paths[COUNT_OF(paths) - 1 - kept].text, &status) == 0; kept++) {
        total += (size_t)status.st_size;
    }
    cr_assert(total <= 5000 && total > 4000 && !file_exists(paths[0].text), "%zu in %zu files",
              total, kept);
    reopen(1, today_s);
    cr_assert(!file_exists(paths[COUNT_OF(paths) - 1].text) &&
              file_exists(in_scratch("replays/notes.txt").text));
}

Test(replay_folder, one_that_cannot_be_deleted_does_not_keep_the_others)
{
    reopen(UINT64_MAX, today_s);
    Path stuck = add(1, true, today_s);
    Path other = add(2, true, today_s);
    for (uint64_t i = 0; i < NEWEST_KEPT; i++) {
        add(3 + i, true, today_s);
    }
    cr_assert(remove(stuck.text) == 0 && mkdir(stuck.text, 0700) == 0);
    cr_assert(!replay_folder_prune(replays, today_s + 31 * DAY_S, &error) &&
              !file_exists(other.text));
    cr_assert(replay_folder_prune(replays, today_s + 31 * DAY_S, &error));
}

Test(replay_folder, old_ones_go_but_a_date_years_ahead_spares_the_newest)
{
    reopen(UINT64_MAX, today_s);
    Path old = add(100, true, today_s - 31 * DAY_S);
    static Path paths[NEWEST_KEPT + 2];
    for (uint64_t i = 0; i < COUNT_OF(paths); i++) {
        paths[i] = add(i + 1, true, today_s);
    }
    cr_assert(!file_exists(old.text) && file_exists(paths[0].text));
    reopen(UINT64_MAX, today_s + 3650 * DAY_S);
    reopen(UINT64_MAX, today_s);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        cr_assert_eq(file_exists(paths[i].text), i >= 2);
    }
}

Test(replay_folder, a_write_that_does_not_fit_leaves_no_half_of_a_chunk)
{
    reopen(UINT64_MAX, today_s);
    Path path = add(1, false, today_s);
    struct stat status;
    struct rlimit usual;
    stat(path.text, &status);
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)status.st_size + 20, usual.rlim_max});
    bool is_added =
        replay_folder_add(replays, &(ReplayPart){1, .segment = segment}, today_s, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_assert_not(is_added);
    assert_contains(error.text, "File too large");

    add(1, true, today_s);
    Replay *replay = replay_open(path.text, &error);
    cr_assert(replay->chunk_count == 2 && replay->damage_count == 0 && !replay->is_cut);
    replay_free(replay);
}

Test(replay_folder, a_replay_that_is_deleted_under_way_goes_on_in_a_new_file)
{
    reopen(UINT64_MAX, today_s);
    remove(add(1, false, today_s).text);
    remove(in_scratch("replays").text);
    cr_assert_not(
        replay_folder_add(replays, &(ReplayPart){1, .segment = segment}, today_s, &error));
    Replay *replay = replay_open(add(1, true, today_s + 1).text, &error);
    cr_assert(replay != NULL && replay->chunk_count == 1);
    replay_free(replay);
}
