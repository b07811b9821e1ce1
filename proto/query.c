#include "proto/query.h"

#include <sodium.h>

/* To ENet the first two bytes mean a compressed datagram for no peer, which it never sends. */
static const uint8_t request_magic[] = {0xFF, 0xFF, 'C', 'A', 'R', 'O', 'M', '?'};
static const uint8_t reply_magic[] = {0xFF, 0xFF, 'C', 'A', 'R', 'O', 'M', '!'};

enum { MAGIC_BYTES = sizeof request_magic, FLAG_PASSWORD = 1 };

#define COOKIE_PERIOD_US (10 * SECOND_US)

_Static_assert(COOKIE_KEY_BYTES == crypto_shorthash_KEYBYTES, "the cookie is a SipHash");

static bool read_magic(ByteReader *reader, const uint8_t magic[MAGIC_BYTES])
{
    uint8_t found[MAGIC_BYTES];
    read_bytes(reader, found, sizeof found);
    return memcmp(found, magic, sizeof found) == 0;
}

void query_write_request(uint32_t echo, ByteWriter *writer)
{
    static const uint8_t padding[QUERY_BYTES - MAGIC_BYTES - sizeof echo];
    write_bytes(writer, request_magic, MAGIC_BYTES);
    write_uint(writer, echo, sizeof echo);
    write_bytes(writer, padding, sizeof padding);
}

bool query_read_request(Bytes datagram, uint32_t *echo)
{
    ByteReader reader = {.rest = datagram};
    bool is_request = read_magic(&reader, request_magic) && datagram.size >= QUERY_BYTES;
    *echo = (uint32_t)read_uint(&reader, sizeof *echo);
    return is_request;
}

void query_write_reply(const ServerInfo *info, ByteWriter *writer)
{
    write_bytes(writer, reply_magic, MAGIC_BYTES);
    write_uint(writer, info->echo, 4);
    write_uint(writer, info->cookie, 4);
    write_uint(writer, info->protocol, 2);
    write_uint(writer, info->simulation_id, 8);
    write_uint(writer, info->players, 2);
    write_uint(writer, info->max_players, 2);
    write_uint(writer, info->rooms, 2);
    write_uint(writer, info->ticks, 4);
    write_uint(writer, info->has_password ? FLAG_PASSWORD : 0, 1);
    write_text(writer, info->version);
    write_text(writer, info->name);
}

static void read_clean_text(ByteReader *reader, char *out, size_t size)
{
    char raw[NAME_SIZE];
    read_text(reader, raw, size);
    text_clean(out, size, raw, MAX_NAME_CHARACTERS);
}

bool query_read_reply(Bytes datagram, ServerInfo *info)
{
    ByteReader reader = {.rest = datagram};
    bool is_reply = read_magic(&reader, reply_magic);
    info->echo = (uint32_t)read_uint(&reader, 4);
    info->cookie = (uint32_t)read_uint(&reader, 4);
    info->protocol = (uint16_t)read_uint(&reader, 2);
    info->simulation_id = read_uint(&reader, 8);
    info->players = (uint16_t)read_uint(&reader, 2);
    info->max_players = (uint16_t)read_uint(&reader, 2);
    info->rooms = (uint16_t)read_uint(&reader, 2);
    info->ticks = (uint32_t)read_uint(&reader, 4);
    info->has_password = (read_uint(&reader, 1) & FLAG_PASSWORD) != 0;
    read_clean_text(&reader, info->version, sizeof info->version);
    read_clean_text(&reader, info->name, sizeof info->name);
    return is_reply && !reader.failed;
}

Query query_start(Address server, int64_t now_us)
{
    return (Query){server, randombytes_random(), now_us, now_us};
}

bool query_update(Query *query, Link *link, int64_t now_us)
{
    int64_t age_us = now_us - query->started_us;
    if (age_us >= QUERY_TIMEOUT_US) {
        return false;
    }
    if (now_us >= query->next_request_us) {
        uint8_t buffer[QUERY_BYTES];
        ByteWriter request = BYTE_WRITER(buffer);
        query_write_request(query->first_echo + (uint32_t)(age_us / MS_US), &request);
        link_send_datagram(link, query->server, written_bytes(&request));
        query->next_request_us = now_us + QUERY_RETRY_US;
    }
    return true;
}

bool query_accept(const Query *query, Address from, Bytes datagram, int64_t now_us,
                  ServerInfo *info, int64_t *rtt_us)
{
    if (!address_equal(from, query->server) || !query_read_reply(datagram, info)) {
        return false;
    }
    *rtt_us = now_us - query->started_us - (uint32_t)(info->echo - query->first_echo) * MS_US;
    return *rtt_us >= 0;
}

CookieKey cookie_key_generate(void)
{
    CookieKey key;
    crypto_shorthash_keygen(key.bytes);
    return key;
}

uint32_t cookie_make(const CookieKey *key, Address client, int64_t now_us)
{
    uint64_t facts[] = {client.host, client.port, (uint64_t)(now_us / COOKIE_PERIOD_US)};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)facts, sizeof facts, key->bytes);
    return (uint32_t)read_uint(&(ByteReader){.rest = {hash, sizeof hash}}, 4);
}

bool cookie_is_good(const CookieKey *key, Address client, int64_t now_us, uint32_t cookie)
{
    return cookie == cookie_make(key, client, now_us) ||
           cookie == cookie_make(key, client, now_us - COOKIE_PERIOD_US);
}
