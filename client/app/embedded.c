#include "client/app/embedded.h"

#include "proto/enet_link.h"

#include <sodium.h>

enum { EMBEDDED_PEERS = 4 };

bool embedded_start(Embedded *embedded, const Catalog *catalog, Wishes *wishes, int64_t now_us,
                    Error *error)
{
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
    embedded->server = server_create(&config, now_us);

    wishes->invite = (Invite){
        .host = "127.0.0.1",
        .port = embedded->link->address.port,
        .fingerprint = key_fingerprint(&config.key.public_key),
    };
    return text_copy(wishes->join.password, sizeof wishes->join.password, config.password.text);
}

void embedded_stop(Embedded *embedded)
{
    server_free(embedded->server);
    link_free(embedded->link);
    *embedded = (Embedded){0};
}
