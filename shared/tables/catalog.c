#include "tables/catalog.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/memory.h"
#include "game/golden.h"
#include "game/mode_list.h"
#include "game/race_table.h"
#include "game/table_load.h"
#include "tables/builtin.h"
#include "tables/compile.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>

enum { PROBE_TICKS = 30 * TICKS_PER_SECOND };

static uint64_t compute_simulation_id(const Catalog *catalog)
{
    uint64_t id = 0;
    const Mode *mode = NULL;
    for (uint32_t i = 0; (mode = mode_at(i)) != NULL; i++) {
        uint64_t hashes[] = {mode->golden_hash,
                             golden_match(catalog_find(catalog, mode->name, ""), PROBE_TICKS)};
        id = hash_bytes(hashes, sizeof hashes, world_layout_hash(mode, id));
    }
    return id;
}

static void list_builtins(Catalog *catalog)
{
    for (Table **table = catalog->builtins; *table != NULL; table++) {
        catalog->tables[catalog->count++] = *table;
    }
    catalog->builtin_count = catalog->count;
}

void catalog_open(Catalog *catalog)
{
    *catalog = (Catalog){0};
    Table **next = catalog->builtins;
    for (size_t i = 0; i < builtin_table_count; i++) {
        *next++ = must_have(table_load(builtin_tables[i], &(TableFault){0}));
    }
    for (size_t i = 0; i < builtin_table_count; i++) {
        *next = race_table_make(catalog->builtins[i]);
        next += *next != NULL;
    }
    list_builtins(catalog);
    catalog->simulation_id = compute_simulation_id(catalog);
}

static bool is_builtin(const Catalog *catalog, const Table *table)
{
    Table *const *builtin = catalog->builtins;
    while (*builtin != NULL && *builtin != table) {
        builtin++;
    }
    return *builtin != NULL;
}

/* Empties a place in the list, and keeps an added table that was there among the replaced. */
static void retire(Catalog *catalog, uint32_t place)
{
    Table *table = catalog->tables[place];
    if (table != NULL && !is_builtin(catalog, table)) {
        catalog->replaced =
            must_grow((void *)catalog->replaced, catalog->replaced_count, sizeof(Table *));
        catalog->replaced[catalog->replaced_count++] = table;
    }
    catalog->tables[place] = NULL;
}

void catalog_close(Catalog *catalog)
{
    while (catalog->count > 0) {
        retire(catalog, --catalog->count);
    }
    while (catalog->replaced_count > 0) {
        table_free(catalog->replaced[--catalog->replaced_count]);
    }
    for (Table **table = catalog->builtins; !catalog->is_draft && *table != NULL; table++) {
        table_free(*table);
    }
    free((void *)catalog->replaced);
    *catalog = (Catalog){0};
}

void catalog_open_draft(Catalog *draft, const Catalog *catalog)
{
    *draft = (Catalog){.simulation_id = catalog->simulation_id, .is_draft = true};
    memcpy((void *)draft->builtins, (const void *)catalog->builtins, sizeof draft->builtins);
    list_builtins(draft);
}

/* Takes the table with this hash out of the replaced. NULL if there is none. */
static Table *take_replaced(Catalog *catalog, uint64_t hash)
{
    for (uint32_t i = 0; i < catalog->replaced_count; i++) {
        Table *table = catalog->replaced[i];
        if (table->hash == hash) {
            catalog->replaced[i] = catalog->replaced[--catalog->replaced_count];
            return table;
        }
    }
    return NULL;
}

bool catalog_adopt(Catalog *catalog, Catalog *draft)
{
    bool differs = catalog->count != draft->count;
    for (uint32_t i = 0; i < catalog->count; i++) {
        differs = differs || catalog->tables[i]->hash != draft->tables[i]->hash;
        retire(catalog, i);
    }
    for (uint32_t i = 0; i < draft->count; i++) {
        Table *known = take_replaced(catalog, draft->tables[i]->hash);
        catalog->tables[i] = known != NULL ? known : draft->tables[i];
        draft->tables[i] = known != NULL ? draft->tables[i] : NULL;
    }
    catalog->count = draft->count;
    catalog->builtin_count = draft->builtin_count;
    return differs;
}

/* The place of the table with this name, or else the end of the list. */
static uint32_t place_of(const Catalog *catalog, const char *name)
{
    uint32_t place = 0;
    while (place < catalog->count && strcmp(catalog->tables[place]->spec.name, name) != 0) {
        place++;
    }
    return place;
}

static void unlist_builtin(Catalog *catalog, uint32_t place)
{
    catalog->builtin_count--;
    catalog->count--;
    memmove((void *)&catalog->tables[place], (void *)&catalog->tables[place + 1],
            (catalog->count - place) * sizeof(Table *));
    catalog->tables[catalog->count] = NULL;
}

const Table *catalog_add(Catalog *catalog, Table *table, bool replaces, Error *error)
{
    uint32_t place = place_of(catalog, table->spec.name);
    if (!replaces && place < catalog->builtin_count &&
        table->spec.format < catalog->tables[place]->spec.format) {
        unlist_builtin(catalog, place);
        place = catalog->count;
    }
    if (place < catalog->count && !replaces) {
        fail(error, "name: there is already a table called \"%s\"", table->spec.name);
    } else if (place == MAX_CATALOG_TABLES) {
        fail(error, "the limit is %d tables", MAX_CATALOG_TABLES);
    } else {
        retire(catalog, place);
        catalog->count += place == catalog->count;
        return catalog->tables[place] = table;
    }
    table_free(table);
    return NULL;
}

const Table *catalog_add_file(Catalog *catalog, const char *path, bool replaces, Error *error)
{
    Table *table = table_compile_file(path, error);
    const Table *added = table != NULL ? catalog_add(catalog, table, replaces, error) : NULL;
    if (table != NULL && added == NULL) {
        fail(error, "%s: %s", path, error->text);
    }
    return added;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Accepts .json files, except hidden ones, which editors and file managers leave, and the
 * schema. */
bool is_table_file_name(const char *name)
{
    return name[0] != '.' && ends_with(name, ".json") && !ends_with(name, ".schema.json");
}

static int is_table_file(const struct dirent *entry)
{
    return is_table_file_name(entry->d_name);
}

bool catalog_add_folder(Catalog *catalog, const char *folder, Error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_table_file, alphasort);
    if (count < 0) {
        return fail(error, "cannot read the folder %s: %s", folder, strerror(errno));
    }
    bool ok = count > 0 || fail(error, "the folder %s has no .json table", folder);
    for (int i = 0; i < count; i++) {
        Path path;
        ok = ok && path_join(&path, folder, entries[i]->d_name, error) &&
             catalog_add_file(catalog, path.text, false, error) != NULL;
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool name_matches(const char *wanted, const char *name)
{
    return wanted[0] == '\0' || strcasecmp(wanted, name) == 0;
}

bool table_name_matches(const char *name, const char *wanted)
{
    size_t length = strlen(wanted);
    return name_matches(wanted, name) ||
           (strncasecmp(wanted, name, length) == 0 && strcmp(name + length, RACE_SUFFIX) == 0);
}

bool table_matches(const TableSpec *spec, const char *mode, const char *name)
{
    return mode[0] == '\0'
               ? name_matches(name, spec->name)
               : name_matches(mode, spec->mode->name) && table_name_matches(spec->name, name);
}

const Table *catalog_find(const Catalog *catalog, const char *mode, const char *name)
{
    for (uint32_t i = 0; i < catalog->count; i++) {
        if (table_matches(&catalog->tables[i]->spec, mode, name)) {
            return catalog->tables[i];
        }
    }
    return NULL;
}

const Table *catalog_find_hash(const Catalog *catalog, uint64_t hash)
{
    for (uint32_t i = 0; i < catalog->count; i++) {
        if (catalog->tables[i]->hash == hash) {
            return catalog->tables[i];
        }
    }
    return NULL;
}

void catalog_describe(const Catalog *catalog, char *out, size_t size)
{
    out[0] = '\0';
    for (uint32_t m = 0; mode_at(m) != NULL; m++) {
        const char *joint = m > 0 ? "; " : "";
        for (uint32_t i = 0; i < catalog->count; i++) {
            if (catalog->tables[i]->spec.mode == mode_at(m)) {
                text_append(out, size, "%s%s", joint, catalog->tables[i]->spec.name);
                joint = ", ";
            }
        }
        text_append(out, size, " (%s)", mode_at(m)->name);
    }
}
