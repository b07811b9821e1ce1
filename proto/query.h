/* The query: one datagram each way, outside ENet on the same port, in a format that never changes.
 *
 * The reply is no larger than the request, so it cannot amplify a flood. It carries the cookie that
 * an ENet connect must show, which proves that the client receives at its address. */
#pragma once

#include "proto/protocol.h"
#include "proto/transport/transport.h"

enum { QUERY_BYTES = 192, COOKIE_KEY_BYTES = 16 };

#define QUERY_RETRY_US (200 * MS_US)
#define QUERY_TIMEOUT_US (3500 * MS_US)

typedef struct ServerInfo {
    uint32_t echo; /* from the request */
    uint32_t cookie;
    uint16_t protocol;
    uint64_t simulation_id;
    uint16_t players, max_players;
    uint16_t rooms;
    uint32_t ticks; /* since the server started */
    bool has_password;
    char version[VERSION_SIZE];
    char name[NAME_SIZE];
} ServerInfo;

void query_write_request(uint32_t echo, ByteWriter *writer);
bool query_read_request(Bytes datagram, uint32_t *echo);
void query_write_reply(const ServerInfo *info, ByteWriter *writer);

/* Its texts come out cleaned. */
bool query_read_reply(Bytes datagram, ServerInfo *info);

/* Asks one server until it answers. */
typedef struct Query {
    Address server;
    uint32_t first_echo; /* each request adds its age in ms, so a reply tells its own round trip */
    int64_t started_us;
    int64_t next_request_us;
} Query;

Query query_start(Address server, int64_t now_us);

/* Sends a request if one is due. False once QUERY_TIMEOUT_US has passed. */
bool query_update(Query *query, Link *link, int64_t now_us);

/* Whether the datagram answers this query. */
bool query_accept(const Query *query, Address from, Bytes datagram, int64_t now_us,
                  ServerInfo *info, int64_t *rtt_us);

typedef struct CookieKey {
    uint8_t bytes[COOKIE_KEY_BYTES];
} CookieKey;

CookieKey cookie_key_generate(void);

/* A cookie is good for 10 to 20 s. */
uint32_t cookie_make(const CookieKey *key, Address client, int64_t now_us);
bool cookie_is_good(const CookieKey *key, Address client, int64_t now_us, uint32_t cookie);
