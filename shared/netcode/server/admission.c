#include "netcode/server/admission.h"

#include "base/scalar.h"
#include "netcode/server/limited_address.h"
#include "proto/common/failure.h"

#include <inttypes.h>
#include <sodium.h>

static const Rate password_rate = {.interval_us = 10 * SECOND_US, .burst = 5};

enum { MIN_JOIN_BURST = 32, JOIN_PERIOD_SECONDS = 5 };

/* By a hash that nobody else can compute, so that nobody can choose whose entry to share. */
static RateLimits *rate_limits_of(NetServer *server, const ServerConnection *connection)
{
    uint32_t hash = cookie_make(&server->cookie_key, limited_address(connection->address), 0);
    return &server->rate_limits[hash % RATE_LIMIT_ENTRIES];
}

/* Through hashes, so that the time taken tells nothing of the password or its length. */
static bool is_password(const char *password, const char *tried)
{
    uint8_t a[crypto_hash_sha256_BYTES];
    uint8_t b[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(a, (const uint8_t *)password, strlen(password));
    crypto_hash_sha256(b, (const uint8_t *)tried, strlen(tried));
    return sodium_memcmp(a, b, sizeof a) == 0;
}

static bool check_password(NetServer *server, const ServerConnection *connection,
                           NetFailure *refusal)
{
    const char *tried = connection->join.password;
    TokenBucket *tries = &rate_limits_of(server, connection)->wrong_passwords;
    if (server->password[0] == '\0') {
        return true;
    }
    const NetMember *member = net_server_find_member(server, server_connection_key(connection));
    if (member != NULL && member->predates_password) {
        return true;
    }
    /* A member knew the password a moment ago, whatever others at its address are trying. */
    if (!token_bucket_has_one(tries, password_rate, server->now_us) && member == NULL) {
        return failure_set(refusal, NET_ERROR_RATE,
                           "too many wrong passwords from your address: the limit is 5, and then "
                           "one every 10 seconds");
    }
    if (is_password(server->password, tried)) {
        return true;
    }
    if (tried[0] == '\0') {
        return failure_set(refusal, NET_ERROR_PASSWORD, "the server needs a password");
    }
    token_bucket_take(tries, password_rate, server->now_us);
    return failure_set(refusal, NET_ERROR_PASSWORD, "wrong password");
}

/* A correct client has compared the versions already, from the query. */
static bool check_version(const NetServer *server, const WireJoin *join, NetFailure *refusal)
{
    const NetGame *game = &server->game.def;
    return (join->protocol == NET_PROTOCOL_VERSION && join->game_id == game->id) ||
           failure_set(refusal, NET_ERROR_VERSION,
                       "version mismatch: the server runs %s %s (protocol %d, simulation "
                       "%016" PRIx64 ") and you run protocol %u, simulation %016" PRIx64,
                       game->name, game->version, NET_PROTOCOL_VERSION, game->id, join->protocol,
                       join->game_id);
}

static bool check_number(const char *member, size_t own, uint32_t clients, NetFailure *refusal)
{
    return own == clients ||
           failure_set(refusal, NET_ERROR_VERSION,
                       "version mismatch: NetGame.%s is %zu on the server and %u on the client, "
                       "though their ids are equal",
                       member, own, clients);
}

static bool check_numbers(const NetGame *game, const WireJoin *join, NetFailure *refusal)
{
    return check_number("ticks_per_second", game->ticks_per_second, join->ticks_per_second,
                        refusal) &&
           check_number("input_size", game->input_size, join->input_size, refusal) &&
           check_number("state_size", game->state_size, join->state_size, refusal) &&
           check_number("save_interval", game->save_interval, join->save_interval, refusal);
}

bool admission_check_ban(const NetServer *server, const ServerConnection *connection,
                         NetFailure *refusal)
{
    const NetServerHooks *hooks = &server->def.hooks;
    char text[sizeof refusal->text] = "you are banned from this server";
    return hooks->is_banned == NULL ||
           !hooks->is_banned(hooks->context, server_connection_key(connection), connection->address,
                             text, sizeof text) ||
           failure_set(refusal, NET_ERROR_BANNED, "%s", text);
}

bool admission_check_identity(NetServer *server, ServerConnection *connection, NetFailure *refusal)
{
    bool is_allowed = check_version(server, &connection->join, refusal) &&
                      check_numbers(&server->game.def, &connection->join, refusal) &&
                      admission_check_ban(server, connection, refusal) &&
                      check_password(server, connection, refusal);
    sodium_memzero(connection->join.password, sizeof connection->join.password);
    return is_allowed;
}

bool admission_check_space(const NetServer *server, const ServerConnection *connection,
                           NetFailure *refusal)
{
    const NetServerDef *def = &server->def;
    const NetMember *old = net_server_find_member(server, server_connection_key(connection));
    if (server->member_count - (old != NULL) >= def->max_members) {
        return failure_set(refusal, NET_ERROR_FULL, "the server is full: its limit is %u players",
                           def->max_members);
    }
    NetAddress address = limited_address(connection->address);
    uint32_t neighbours = 0;
    for (const NetMember *other = server->members; other != NULL; other = other->next) {
        neighbours += other != old && net_address_equal(limited_address(other->address), address);
    }
    return neighbours < def->max_members_per_address ||
           failure_set(refusal, NET_ERROR_FULL,
                       "the server is full for your address: its limit is %u players from one",
                       def->max_members_per_address);
}

bool admission_check_rate(NetServer *server, ServerConnection *connection, NetFailure *refusal)
{
    int64_t burst = max_int(server->def.max_members_per_address, MIN_JOIN_BURST);
    Rate rate = {JOIN_PERIOD_SECONDS * SECOND_US / burst, burst};
    connection->has_taken_join =
        connection->has_taken_join ||
        token_bucket_take(&rate_limits_of(server, connection)->joins, rate, server->now_us);
    return connection->has_taken_join ||
           failure_set(refusal, NET_ERROR_RATE,
                       "too many joins from your address: the limit is %d in %d seconds",
                       (int)burst, JOIN_PERIOD_SECONDS);
}
