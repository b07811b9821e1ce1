/* The query and its reply, which anyone can send. */
#include "proto/query.h"
#include "tests/fuzz/fuzz.h"

void fuzz_run(Bytes input)
{
    uint32_t echo = 0;
    NetServerInfo info;
    assert(!query_read_request(input, &echo) || input.size >= QUERY_BYTES);
    if (query_read_reply(input, &info)) {
        uint8_t buffer[QUERY_BYTES];
        ByteWriter reply = BYTE_WRITER(buffer);
        NetServerInfo again;
        query_write_reply(&info, &reply);
        assert(!reply.failed && query_read_reply(written_bytes(&reply), &again));
        assert(again.cookie == info.cookie && strpbrk(again.name, "\n\033") == NULL);
    }
    Query query = query_start((NetAddress){0}, 0);
    query_accept(&query, query.server, input, SECOND_US, &info, &(int64_t){0});
}

void fuzz_sow(void)
{
    query_write_request(7, &seed);
    seed_keep();
    query_write_reply(
        &(NetServerInfo){7, 8, NET_PROTOCOL_VERSION, .version = "1.0", .name = "Café Ж"}, &seed);
    seed_keep();
}
