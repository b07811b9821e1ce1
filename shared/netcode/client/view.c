/* What a game can ask of a client's ticks, to draw them. */
#include "netcode/client/internal.h"

bool net_client_time(const NetClient *client, int64_t now_us, NetTime *time)
{
    const Session *session = client->stream.session;
    if (session == NULL) {
        *time = (NetTime){0};
        return false;
    }
    SyncTime present = session_present(session, now_us);
    const Rollback *rollback = &session->rollback;
    *time = (NetTime){present.tick,        present.fraction,  rollback->oldest,     rollback->now,
                      rollback->confirmed, session->verified, session->clock_resets};
    return true;
}

const void *net_client_state_at(NetClient *client, NetTick tick)
{
    Session *session = client->stream.session;
    return session != NULL
               ? rollback_state_at(&session->rollback, rollback_nearest(&session->rollback, tick))
               : NULL;
}

static const TickRecord *nearest_record(const NetClient *client, NetTick tick)
{
    static const TickRecord none;
    const Session *session = client->stream.session;
    return session != NULL
               ? rollback_record(&session->rollback, rollback_nearest(&session->rollback, tick))
               : &none;
}

NetPresence net_client_presence_at(const NetClient *client, NetTick tick)
{
    return nearest_record(client, tick)->presence;
}

uint64_t net_client_revision_at(const NetClient *client, NetTick tick)
{
    return nearest_record(client, tick)->revision;
}

bool net_client_hash_at(const NetClient *client, NetTick tick, uint64_t *hash)
{
    const Session *session = client->stream.session;
    const TickRecord *record = session != NULL ? rollback_record(&session->rollback, tick) : NULL;
    bool is_saved = record != NULL && record->saved.data != NULL;
    *hash = is_saved ? saved_state_hash(buffer_bytes(&record->saved)) : 0;
    return is_saved;
}

NetEventList net_client_events_at(const NetClient *client, NetTick tick)
{
    const Session *session = client->stream.session;
    return session != NULL ? rollback_events(&session->rollback, tick) : (NetEventList){0};
}

uint32_t net_client_poll_events(NetClient *client, NetEventFilter *filter, void *context,
                                NetEvent *events, uint32_t capacity)
{
    Session *session = client->stream.session;
    if (session == NULL) {
        return 0;
    }
    EventPoll poll = {&session->rollback,
                      session_present(session, client->context.now_us).tick,
                      session->verified,
                      filter,
                      context,
                      events,
                      capacity};
    event_tracker_poll(&session->events, &poll);
    return poll.count;
}

void net_client_corrupt(NetClient *client, bool (*alter)(void *context, void *state), void *context)
{
    if (client->stream.session != NULL) {
        client->stream.session->corruption = (Corruption){alter, context};
    }
}
