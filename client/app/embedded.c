#include "client/app/embedded.h"

#include "base/log.h"
#include "proto/enet_link.h"

#include <sodium.h>

enum { EMBEDDED_PEERS = 4 };

static bool check_table(Catalog *catalog, Wishes *wishes, Error *error)
{
    Join *join = &wishes->join;
    if (wishes->table_file != NULL) {
        const Table *table = catalog_add_file(catalog, wishes->table_file, true, error);
        if (table == NULL) {
            return false;
        }
        text_copy(join->table, sizeof join->table, table->spec.name);
    }
    char tables[256];
    catalog_describe(catalog, tables, sizeof tables);
    return catalog_find(catalog, join->mode, join->table) != NULL ||
           fail(error, "no such mode or table; there are %s", tables);
}

/* A game is worth playing without it. */
static Archive *open_scores(const Catalog *catalog, const Profile *profile)
{
    Path path;
    Error error;
    Archive *archive = NULL;
    if (folder_create(profile->folder.text, &error) &&
        path_join(&path, profile->folder.text, "scores.db", &error)) {
        archive = archive_open(&(ArchiveConfig){catalog, path.text}, &error);
    }
    if (archive == NULL) {
        log_warning("scores will not be kept: %s", error.text);
    }
    return archive;
}

bool embedded_start(Embedded *embedded, Catalog *catalog, const Profile *profile, Wishes *wishes,
                    int64_t now_us, Error *error)
{
    if (!check_table(catalog, wishes, error)) {
        return false;
    }
    embedded->link = enet_link_open(
        &(EnetLinkDef){.bind = {HOST_LOOPBACK, 0}, .max_peers = EMBEDDED_PEERS}, error);
    if (embedded->link == NULL) {
        return false;
    }
    ServerConfig config = server_config(embedded->link, catalog);
    config.seed = randombytes_random();
    KeyPair unguessable = key_generate();
    text_copy(config.password.text, sizeof config.password.text,
              key_fingerprint(&unguessable.public_key).text);
    embedded->archive = open_scores(catalog, profile);
    config.keeper = embedded->archive != NULL ? archive_keeper(embedded->archive) : (Keeper){0};
    embedded->server = server_create(&config, now_us);
    if (embedded->archive != NULL && !archive_start(embedded->archive, embedded->server, error)) {
        return false;
    }

    wishes->invite = (Invite){
        .host = "127.0.0.1",
        .port = embedded->link->address.port,
        .fingerprint = key_fingerprint(&config.key.public_key),
    };
    return text_copy(wishes->join.password, sizeof wishes->join.password, config.password.text);
}

void embedded_update(Embedded *embedded, int64_t now_us)
{
    if (embedded->archive != NULL) {
        archive_report(embedded->archive, embedded->server);
    }
    server_update(embedded->server, now_us);
}

void embedded_stop(Embedded *embedded)
{
    server_free(embedded->server);
    link_free(embedded->link);
    if (embedded->archive != NULL &&
        archive_stop(embedded->archive, 3 * SECOND_US) != WRITER_STUCK) {
        archive_free(embedded->archive);
    }
    *embedded = (Embedded){0};
}
