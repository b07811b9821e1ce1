/* The replays and the keys in a player's profile. */
#include "base/memory.h"
#include "client/profile/replay_files.h"
#include "proto/secure/keys.h"
#include "tests/storage/scratch.h"

static Profile profile;
static Error error;

static void open_profile(void)
{
    open_scratch();
    cr_assert(profile_open(&profile, scratch, &error));
}

static void close_profile(void)
{
    profile_close(&profile);
    close_scratch();
}

TestSuite(profile_files, .init = open_profile, .fini = close_profile);

static ReplayFileName add_recent(size_t size)
{
    ReplayFileName file = {.is_recent = true};
    uint8_t *data = must_allocate(size, 1);
    cr_assert(replay_files_add(&profile, (Bytes){data, size}, "pong", &file, &error), "%s",
              error.text);
    free(data);
    return file;
}

static bool exists(const ReplayFileName *file)
{
    Path path;
    return replay_files_path(&profile, file, &path, &error) && file_exists(path.text);
}

static uint32_t replay_count(void)
{
    uint32_t count = 0;
    free(replay_files_list(&profile, &count));
    return count;
}

Test(profile_files, recent_replays_stay_within_their_quota_and_a_kept_one_is_never_deleted)
{
    ReplayFileName kept = add_recent(100);
    cr_assert(replay_files_keep(&profile, &kept, &error) && !kept.is_recent);
    for (int i = 0; i < MAX_RECENT_REPLAYS + 5; i++) {
        ReplayFileName newest = add_recent(100);
        cr_assert(exists(&newest));
    }
    cr_assert_eq(replay_count(), MAX_RECENT_REPLAYS + 1);
    add_recent(MAX_RECENT_BYTES - 250);
    cr_assert(replay_count() == 4 && exists(&kept));
}

Test(profile_files, a_key_that_is_replaced_is_not_lost_and_the_new_one_is_the_next_starts)
{
    NetKeyPair key;
    NetKeyPair former;
    const NetKeyPair carried = net_key_generate();
    cr_assert(profile_claim_key(&profile, &key, &error) && !profile_former_key(&profile, &former));
    const NetKeyPair first = key;
    cr_assert(profile_replace_key(&profile, &key, &carried, &error), "%s", error.text);
    cr_assert(profile_former_key(&profile, &former));
    cr_assert(key_equal(&former.public_key, &first.public_key));
    profile_close(&profile);
    cr_assert(profile_open(&profile, scratch, &error) && profile_claim_key(&profile, &key, &error));
    cr_assert(key_equal(&key.public_key, &carried.public_key));
}
