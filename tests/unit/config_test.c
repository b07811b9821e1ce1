#include "base/config_file.h"
#include "base/files.h"
#include "tests/unit/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char read_back[4096];
static Error error;

static bool note(void *context, const ConfigEntry *entry, Error *refusal)
{
    (void)context;
    text_append(read_back, sizeof read_back, "[%s|%s]", entry->key, entry->value);
    return strcmp(entry->key, "bad") != 0 || fail(refusal, "%s is no setting", entry->source);
}

static bool reads(const char *text)
{
    char path[] = "/tmp/carom-config-XXXXXX";
    close(mkstemp(path));
    cr_assert(file_write_text(path, text, FILE_REPLACE, &error));
    read_back[0] = '\0';
    bool is_read = config_file_read(path, BAD_LINES_FAIL, note, NULL, &error);
    remove(path);
    return is_read;
}

Test(config, it_reads_alike_however_it_was_saved_or_typed)
{
    static const char *const forms[] = {
        "name = Club #1\nmax-players = 8\n",
        "\xEF\xBB\xBFname=Club #1\r\nmax-players=8",
        "name = Club #1\rmax-players = 8\r",
        "[server]\n  NAME\t=\t\"Club #1\"  \n\n    Max_Players : '8'\n",
        "# a comment\n; another = 1\nname = “Club #1” # ours\n--max-players = 8 ; few\n",
        "name\u00A0=\u00A0Club #1\u00A0\nmax-players = 8 # few\n",
        "\"name\": \"Club #1\"\n\f\n[a:b] c = d\n\fmax-players\v= 8\n",
        "name = Club #1\n\xEF\xBB\xBF# a second file\n\xEF\xBB\xBFmax-players = 8\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        cr_assert(reads(forms[i]), "%s", error.text);
        cr_assert_str_eq(read_back, "[name|Club #1][max-players|8]", "form %zu: %s", i, read_back);
    }
}

Test(config, a_value_is_kept_whole)
{
    char line[600];
    cr_assert(reads("name = \"a ; b # c\"\nhttp = 127.0.0.1:80\nmotto = 'Tis Ada's\nempty =\n"));
    cr_assert_str_eq(read_back, "[name|a ; b # c][http|127.0.0.1:80][motto|'Tis Ada's][empty|]");
    text_format(line, sizeof line, "tables = /%0500d", 0);
    cr_assert(reads(line) && strlen(read_back) == strlen("[tables|/]") + 500);
}

Test(config, the_first_bad_line_is_named)
{
    cr_assert_not(reads("a = 1\r\n\r\nport 80\r\nbad = 1\r\n"));
    assert_contains(error.text, "line 3: expected KEY = VALUE");
    cr_assert_not(reads("a = 1\nBAD = 1\nport 80\n"));
    assert_contains(error.text, "line 2: bad is no setting");
}

Test(config, a_line_is_a_setting_a_section_or_a_comment)
{
    static const char *const bad[] = {"[server", "[port = 80", "port", "agones ; default: off"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_assert_not(reads(bad[i]), "%s", bad[i]);
        assert_contains(error.text, "line 1: expected KEY = VALUE");
    }
}

Test(config, a_comment_may_be_too_long_for_a_setting)
{
    char line[2048];
    text_format(line, sizeof line, "# %01500d\nport = 80", 0);
    cr_assert(reads(line));
    cr_assert_str_eq(read_back, "[port|80]");
    text_format(line, sizeof line, "tables = /%01500d", 0);
    cr_assert_not(reads(line));
    assert_contains(error.text, "line 1: tables is too long");
}
