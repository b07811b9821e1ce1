#include "server/storage/records.h"
#include "tests/storage/scratch.h"

TestSuite(database, .init = open_scratch, .fini = close_scratch);

static void create(void)
{
    Records *records = records_open(in_scratch("carom.db").text, &(Error){0});
    cr_assert_not_null(records);
    records_close(records);
}

static void assert_refused_untouched(const char *reason)
{
    Path path = in_scratch("carom.db");
    Error error;
    ByteWriter before = contents_of(path.text);
    cr_assert_null(records_open(path.text, &error));
    assert_contains(error.text, reason);
    assert_contains(error.text, path.text);
    ByteWriter after = contents_of(path.text);
    cr_assert(after.size == before.size && memcmp(before.data, after.data, after.size) == 0);
    cr_assert_not(file_exists(in_scratch("carom.db-wal").text) ||
                  file_exists(in_scratch("carom.db-shm").text));
    free(before.data);
    free(after.data);
}

Test(database, an_empty_file_is_a_new_database)
{
    put_file(in_scratch("carom.db").text, (Bytes){0});
    create();
    create();
    cr_assert_eq(ask("PRAGMA user_version"), DATABASE_FORMAT);
}

Test(database, one_from_a_newer_release_is_refused_untouched)
{
    create();
    ask("PRAGMA user_version = 99");
    assert_refused_untouched("newer release: it has format 99");
}

Test(database, so_is_another_programs)
{
    ask("CREATE TABLE recipes (name)");
    assert_refused_untouched("not a Carom database");
}

Test(database, so_is_one_that_is_damaged_in_any_page_or_cut)
{
    enum { PAGE_BYTES = 4096 };
    create();
    Path path = in_scratch("carom.db");
    ByteWriter whole = contents_of(path.text);
    for (size_t at = 0; at < whole.size; at += PAGE_BYTES) {
        whole.data[at] ^= 0xFF;
        put_file(path.text, written_bytes(&whole));
        whole.data[at] ^= 0xFF;
        assert_refused_untouched("is damaged");
        put_file(path.text, (Bytes){whole.data, at == 0 ? 51 : at + 1});
        if (at + PAGE_BYTES < whole.size) {
            assert_refused_untouched("is damaged");
        }
    }
    put_file(path.text, (Bytes){(const uint8_t *)"x", 1});
    assert_refused_untouched("is damaged");
    free(whole.data);
}

Test(database, so_is_one_whose_index_and_table_disagree)
{
    create();
    ask("INSERT INTO results VALUES ('needle', 0, '', '', 0, 0, '', '', '', 0)");
    ByteWriter file = contents_of(in_scratch("carom.db").text);
    size_t at = 0;
    while (memcmp(file.data + at, "needle", 6) != 0) {
        at++;
    }
    file.data[at]++;
    put_file(in_scratch("carom.db").text, written_bytes(&file));
    assert_refused_untouched("is damaged");
    free(file.data);
}

Test(database, a_log_that_has_lost_its_database_is_not_thrown_away)
{
    Error error;
    put_file(in_scratch("carom.db-wal").text, (Bytes){(const uint8_t *)"results", 7});
    cr_assert_null(records_open(in_scratch("carom.db").text, &error));
    assert_contains(error.text, "-wal");
    cr_assert(file_exists(in_scratch("carom.db-wal").text) &&
              !file_exists(in_scratch("carom.db").text));
}
