#include "tables/catalog.h"

#include "base/memory.h"
#include "base/text.h"
#include "game/golden.h"
#include "game/hash.h"
#include "game/mode.h"
#include "tables/builtin.h"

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

void catalog_open(Catalog *catalog)
{
    *catalog = (Catalog){0};
    for (size_t i = 0; i < builtin_table_count; i++) {
        TableFault fault;
        catalog->tables[catalog->count++] = must_have(table_load(builtin_tables[i], &fault));
    }
    catalog->simulation_id = compute_simulation_id(catalog);
}

void catalog_close(Catalog *catalog)
{
    while (catalog->count > 0) {
        table_free(catalog->tables[--catalog->count]);
    }
}

static bool name_matches(const char *wanted, const char *name)
{
    return wanted[0] == '\0' || strcasecmp(wanted, name) == 0;
}

const Table *catalog_find(const Catalog *catalog, const char *mode, const char *name)
{
    for (uint32_t i = 0; i < catalog->count; i++) {
        const TableSpec *spec = &catalog->tables[i]->spec;
        if (name_matches(mode, spec->mode->name) && name_matches(name, spec->name)) {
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
    for (uint32_t i = 0; i < catalog->count; i++) {
        const TableSpec *spec = &catalog->tables[i]->spec;
        text_append(out, size, "%s%s (%s)", i > 0 ? ", " : "", spec->name, spec->mode->name);
    }
}
