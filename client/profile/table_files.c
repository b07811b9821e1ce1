#include "client/profile/table_files.h"

#include "base/memory.h"
#include "game/table_load.h"

#include <dirent.h>
#include <stdlib.h>

static const char suffix[] = ".table";

static bool load_copy(Catalog *catalog, const char *path, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read(path, MAX_TABLE_BYTES, &size, error);
    if (bytes == NULL) {
        return false;
    }
    TableFault fault;
    Table *table = table_load((Bytes){bytes, size}, &fault);
    free(bytes);
    if (table == NULL) {
        return fail(error, "%s: %s", path, fault.problem);
    }
    catalog_add(catalog, table, false, &(Error){0});
    return true;
}

static bool load_entry(Catalog *catalog, const char *folder, const char *name, bool wants_copies,
                       Error *error)
{
    const char *dot = strrchr(name, '.');
    bool is_wanted = wants_copies ? name[0] != '.' && dot != NULL && strcmp(dot, suffix) == 0
                                  : is_table_file_name(name);
    Path path;
    return !is_wanted ||
           (path_join(&path, folder, name, error) &&
            (wants_copies ? load_copy(catalog, path.text, error)
                          : catalog_add_file(catalog, path.text, false, error) != NULL));
}

bool table_files_load(const Profile *profile, Catalog *catalog, Error *error)
{
    Path folder;
    struct dirent **entries = NULL;
    int count = path_join(&folder, profile->folder.text, "tables", error)
                    ? scandir(folder.text, &entries, NULL, alphasort)
                    : 0;
    bool are_good = true;
    for (int turn = 0; turn < 2 * count; turn++) {
        are_good &= load_entry(catalog, folder.text, entries[turn % count]->d_name, turn >= count,
                               are_good ? error : &(Error){0});
    }
    while (count-- > 0) {
        free(entries[count]);
    }
    free((void *)entries);
    return are_good;
}

bool table_files_lack(const Catalog *catalog, const Table *table)
{
    return catalog_find_hash(catalog, table->hash) == NULL;
}

bool table_files_store(const Profile *profile, const Catalog *catalog, const Table *table,
                       Error *error)
{
    for (uint32_t i = 0; i < catalog->builtin_count; i++) {
        if (strcmp(catalog->tables[i]->spec.name, table->spec.name) == 0) {
            return fail(error, "\"%s\" is the name of a built-in table, so this one is not kept",
                        table->spec.name);
        }
    }
    /* table_load has seen to it that the name is only letters, digits and hyphens. */
    char name[TABLE_NAME_SIZE + sizeof suffix];
    text_format(name, sizeof name, "%s%s", table->spec.name, suffix);
    Path folder;
    Path path;
    return path_join(&folder, profile->folder.text, "tables", error) &&
           folder_create(folder.text, error) && path_join(&path, folder.text, name, error) &&
           file_write(path.text, table->compiled.data, table->compiled.size, FILE_REPLACE, error);
}

bool table_files_keep(const Profile *profile, Catalog *catalog, const Table *table, Error *error)
{
    if (catalog_find(catalog, "", table->spec.name) != NULL) {
        return fail(error, "you have another table called \"%s\" already", table->spec.name);
    }
    return table_files_store(profile, catalog, table, error) &&
           catalog_add(catalog, must_have(table_load(table->compiled, &(TableFault){0})), false,
                       error) != NULL;
}
