#include "client/online/finder.h"

#include "base/memory.h"
#include "base/time_units.h"

enum { MAX_SETBACKS = 6 };

/* A resume that takes this long is more than a lost packet or a new address. */
#define PATIENCE_US SECOND_US
#define RETRY_US SECOND_US
#define GIVE_UP_US (600 * SECOND_US)

bool finder_receive(Finder *finder, const ToClient *message)
{
    if (message->which_kind == ToClient_referral_tag) {
        finder->referral = message->kind.referral;
        finder->has_referral = true;
        finder->is_waiting = false;
    } else if (message->which_kind == ToClient_finding_tag) {
        finder->finding = message->kind.finding;
        finder->is_waiting = true;
    } else {
        return false;
    }
    finder->is_fleet = true;
    return true;
}

static bool is_out_of_reach(NetError error)
{
    return error == NET_ERROR_UNREACHABLE || error == NET_ERROR_LOST ||
           error == NET_ERROR_RESTART || error == NET_ERROR_SHUTDOWN || error == NET_ERROR_RATE;
}

/* Another key or version at the game server's address is a new pod's, on the old one's port. */
bool finder_takes_over(const Finder *finder, const NetClientStatus *game)
{
    NetError error = game->failure.error;
    return finder->is_fleet && finder->failure.error == NET_OK && finder->failures < MAX_SETBACKS &&
           (is_out_of_reach(error) || error == NET_ERROR_NO_ROOM || error == NET_ERROR_FULL ||
            error == NET_ERROR_UNTRUSTED || error == NET_ERROR_VERSION);
}

void finder_stop(Finder *finder)
{
    net_client_destroy(finder->net);
    finder->net = NULL;
    finder->is_waiting = false;
}

/* A spectator can be back before the players have opened their room again. And a resume that is
 * still being tried gets a few seconds to succeed whatever the front says, since it needs no
 * password and no ticket. */
static void take_refusal(Finder *finder, const NetFailure *why, bool is_resuming, int64_t now_us)
{
    bool may_pass = is_resuming || why->error == NET_ERROR_NO_ROOM || why->error == NET_ERROR_FULL;
    bool is_final = is_out_of_reach(why->error) ? now_us - finder->trouble_us >= GIVE_UP_US
                                                : !may_pass || ++finder->failures >= MAX_SETBACKS;
    if (is_final) {
        finder->failure = *why;
    }
}

/* An ended client's transport is still polled, for the front to hear its goodbye. */
static void update_join(Finder *finder, bool is_resuming, int64_t now_us)
{
    NetTransport *transport = finder->def.transport;
    if (finder->net == NULL) {
        transport->ops->poll(transport, now_us, &(NetTransportHandler){0});
        return;
    }
    net_client_update(finder->net, now_us);
    const NetClientStatus *front = net_client_status(finder->net);
    if (front->phase == NET_PHASE_RUNNING) {
        finder->failure = (NetFailure){NET_ERROR_LOST, "the fleet has become a single server"};
        net_client_leave(finder->net);
    } else if (front->phase == NET_PHASE_ENDED && front->failure.error != NET_OK) {
        take_refusal(finder, &front->failure, is_resuming, now_us);
    }
    if (front->phase == NET_PHASE_ENDED) {
        finder->next_try_us = now_us + RETRY_US;
        finder_stop(finder);
    }
}

bool finder_update(Finder *finder, const NetClientStatus *game, int64_t now_us)
{
    bool has_ended = game->phase == NET_PHASE_ENDED;
    if (game->phase == NET_PHASE_RUNNING) {
        finder->trouble_us = finder->next_try_us = 0;
        finder->failures = 0;
    }
    bool is_needed =
        has_ended ? finder_takes_over(finder, game) : game->phase == NET_PHASE_RESUMING;
    if (!is_needed && finder->net != NULL) {
        finder_stop(finder);
    }
    finder->trouble_us = is_needed && finder->trouble_us == 0 ? now_us : finder->trouble_us;
    update_join(finder, !has_ended, now_us);
    return is_needed && finder->net == NULL && !finder->has_referral &&
           finder->failure.error == NET_OK && now_us >= finder->next_try_us &&
           (has_ended || now_us - finder->trouble_us >= PATIENCE_US);
}

static bool on_trust(void *context, const NetFingerprint *server, char *text, size_t size)
{
    const Finder *finder = context;
    return finder->trust(finder->context, server, text, size);
}

static void on_message(void *context, const void *data, size_t size)
{
    ToClient message;
    if (protobuf_decode(ToClient_fields, (Bytes){data, size}, &message)) {
        finder_receive(context, &message);
    }
}

void finder_ask(Finder *finder, Bytes request, int64_t now_us)
{
    NetClientDef def = finder->def;
    def.request = request.data;
    def.request_size = request.size;
    def.hooks = (NetClientHooks){finder, .trust = on_trust, .message = on_message};
    finder->net = must_have(net_client_create(&def, now_us, NULL));
    net_client_set_addresses(finder->net, &finder->addresses);
}
