#include "netcode/server/admission.h"

#include "proto/carom/invite.h"
#include "proto/mismatch.h"

#include <sodium.h>

static const Rate password_rate = {.interval_us = 10 * SECOND_US, .burst = 5};

enum { LEAST_JOIN_BURST = 32, JOIN_PERIOD_SECONDS = 5 };

/* Through hashes, so that the time taken tells nothing of the password or its length. */
static bool is_password(const Password *password, const char *tried)
{
    uint8_t a[crypto_hash_sha256_BYTES];
    uint8_t b[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(a, (const uint8_t *)password->text, strlen(password->text));
    crypto_hash_sha256(b, (const uint8_t *)tried, strlen(tried));
    return sodium_memcmp(a, b, sizeof a) == 0;
}

/* Addresses share a fixed number of these, by a hash that nobody else can compute. */
static Habits *habits_of(Server *server, const Guest *guest)
{
    return &server->habits[cookie_make(&server->cookie_key, (Address){guest->address.host, 0}, 0) %
                           HABIT_SLOTS];
}

static Reason check_password(Server *server, const Guest *guest, const Join *join, Error *error)
{
    const Password *password = &server->config.password;
    TokenBucket *tries = &habits_of(server, guest)->wrong_passwords;
    if (password->text[0] == '\0') {
        return REASON_NONE;
    }
    /* Someone who has a place knew it a moment ago, whatever their neighbours are trying. */
    if (!token_bucket_has_one(tries, password_rate, server->now_us) &&
        lobby_find_guest(&server->lobby, guest_key(guest)) == NULL) {
        fail(error, "too many wrong passwords from your address: the limit is 5, and then one "
                    "every 10 seconds");
        return REASON_RATE;
    }
    if (is_password(password, join->password)) {
        return REASON_NONE;
    }
    if (join->password[0] != '\0') {
        token_bucket_take(tries, password_rate, server->now_us);
    }
    fail(error, join->password[0] != '\0' ? "wrong password" : "the server needs a password");
    return REASON_PASSWORD;
}

static bool is_banned(const Server *server, const Guest *guest, Error *error)
{
    const AccessPolicy *access = &server->config.access;
    Fingerprint key = key_fingerprint(guest_key(guest));
    return access->admits != NULL &&
           !access->admits(access->context, &key, guest->address.host, error);
}

Reason vet_join(Server *server, Guest *guest, const Join *join, Error *error)
{
    const ServerConfig *config = &server->config;
    if (!builds_match((Build){join->version, join->protocol, join->simulation_id},
                      (Build){CAROM_VERSION, PROTOCOL_VERSION, config->catalog->simulation_id},
                      error)) {
        return REASON_VERSION;
    }
    if (is_banned(server, guest, error)) {
        return REASON_BANNED;
    }
    return name_parse(join->name, guest->name, error) ? check_password(server, guest, join, error)
                                                      : REASON_BAD_REQUEST;
}

static bool has_space_for(const Server *server, const Guest *guest, const Guest *old, Error *error)
{
    const ServerConfig *config = &server->config;
    if (server->stats.players + server->stats.held_places - (old != NULL) >= config->max_players) {
        return fail(error, "the server is full: its limit is %u players", config->max_players);
    }
    uint32_t neighbours = 0;
    for (const Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        for (const Guest *other = room->guests; other != NULL; other = other->next_in_room) {
            neighbours += other != old && other->address.host == guest->address.host;
        }
    }
    return neighbours < config->max_per_address ||
           fail(error, "the server is full for your address: its limit is %u players from one",
                config->max_per_address);
}

Reason vet_newcomer(const Server *server, const Guest *guest, const Guest *old, const Join *join,
                    Error *error)
{
    if (guest->waiting_join != NULL && is_banned(server, guest, error)) {
        return REASON_BANNED;
    }
    bool is_watching_on =
        join->spectate && lobby_find_room(&server->lobby, join->resume_room) != NULL;
    if (server->is_draining && !is_watching_on) {
        fail(error, "the server is about to stop, and starts no new match");
        return REASON_SHUTDOWN;
    }
    return has_space_for(server, guest, old, error) ? REASON_NONE : REASON_FULL;
}

Reason vet_join_rate(Server *server, const Guest *guest, Error *error)
{
    int64_t burst = max_int(server->config.max_per_address, LEAST_JOIN_BURST);
    Rate rate = {JOIN_PERIOD_SECONDS * SECOND_US / burst, burst};
    if (token_bucket_take(&habits_of(server, guest)->joins, rate, server->now_us)) {
        return REASON_NONE;
    }
    fail(error, "too many joins from your address: the limit is %d in %d seconds", (int)burst,
         JOIN_PERIOD_SECONDS);
    return REASON_RATE;
}
