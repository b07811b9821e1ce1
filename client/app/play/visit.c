#include "client/app/play/visit.h"

#include "base/log.h"

#include <sodium.h>

void visit_start(Visit *visit, const ConnectionDef *def, const Wishes *wishes)
{
    *visit = (Visit){.wishes = *wishes, .def = *def};
    visit->def.wishes = &visit->wishes;
    visit->def.name = visit->wishes.join.name;
    visit->def.server.port = wishes->invite.port;
    visit->def.seed = randombytes_random();
    visit_retry(visit, false);
}

void visit_retry(Visit *visit, bool trusts_new_key)
{
    if (trusts_new_key) {
        visit->def.approved = visit->connection->offered;
    }
    visit_close(visit);
    visit->unconnected = (ClientStatus){.seat = NO_SEAT};
    visit->lookup = lookup_start(visit->wishes.invite.host);
    visit->tries++;
}

static void connect_when_found(Visit *visit, int64_t now_us)
{
    ClientStatus *status = &visit->unconnected;
    LookupState state = lookup_poll(visit->lookup, &visit->def.server.host, &status->error);
    if (state == LOOKUP_WAITING) {
        return;
    }
    visit_close(visit);
    if (state == LOOKUP_FOUND) {
        visit->connection = connection_open(&visit->def, now_us, &status->error);
    }
    status->phase = CLIENT_ENDED;
    status->failure = FAILURE_UNREACHABLE;
}

void visit_update(Visit *visit, int64_t now_us)
{
    bool had_failed = visit_has_failed(visit);
    if (visit->lookup != NULL) {
        connect_when_found(visit, now_us);
    }
    if (visit->connection != NULL) {
        connection_update(visit->connection, now_us);
    }
    if (!had_failed && visit_has_failed(visit)) {
        log_error("%s", visit_status(visit)->error.text);
    }
}

void visit_leave(Visit *visit)
{
    if (visit->connection != NULL) {
        client_leave(visit->connection->client);
    } else {
        visit_close(visit);
    }
}

bool visit_is_over(const Visit *visit)
{
    return visit->connection != NULL ? connection_is_over(visit->connection)
                                     : visit->lookup == NULL;
}

void visit_close(Visit *visit)
{
    lookup_free(visit->lookup);
    connection_free(visit->connection);
    visit->lookup = NULL;
    visit->connection = NULL;
}

const ClientStatus *visit_status(const Visit *visit)
{
    return visit->connection != NULL ? client_status(visit->connection->client)
                                     : &visit->unconnected;
}
