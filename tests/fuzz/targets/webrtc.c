/* Datagrams for the WebRTC server from addresses that have proved nothing. The first byte says
 * whether each is sealed as STUN first, so that the fuzzer gets past the checksums. */
#include "proto/transport/web/webrtc.h"
#include "proto/transport/web/dtls.h"
#include "tests/fuzz/fuzz.h"
#include "tests/gateway/stun_request.h"

static size_t bytes_sent;

static void count_bytes(void *context, NetAddress to, Bytes datagram)
{
    (void)context;
    (void)to;
    bytes_sent += datagram.size;
}

void fuzz_run(Bytes input)
{
    static WebCounters counters;
    static WebRtc *server; /* it keeps nothing from an address without a cookie */
    if (server == NULL) {
        server = must_have(webrtc_create(
            &(WebRtcDef){.limits = {1, 1}, .transmit = count_bytes, .counters = &counters}, NULL));
    }
    ByteReader reader = {.rest = input};
    uint64_t flags = read_uint(&reader, 1);
    uint8_t buffer[2048];
    ByteWriter datagram = BYTE_WRITER(buffer);
    write_bytes(&datagram, reader.rest.data, reader.rest.size);
    if ((flags & 1) && stun_is_plausible(written_bytes(&datagram))) {
        stun_seal(&datagram);
    }
    char *exact = text_of(written_bytes(&datagram));
    bytes_sent = 0;
    webrtc_receive(server, (NetAddress){flags & 2 ? NET_FAMILY_IPV6 : NET_FAMILY_IPV4},
                   (Bytes){(uint8_t *)exact, datagram.size}, 0);
    assert(bytes_sent <= datagram.size);
    free(exact);
}

static void keep_hello(void *context, Bytes datagram)
{
    (void)context;
    write_uint(&seed, 0, 1);
    write_bytes(&seed, datagram.data, datagram.size);
    seed_keep();
}

void fuzz_write_seeds(void)
{
    write_uint(&seed, 1, 1);
    stun_write_request(&seed, ICE_UFRAG ":abcd");
    seed_keep();
    DtlsContext context;
    dtls_context_open(&context);
    dtls_destroy(dtls_create(&context, true, (DtlsHandler){NULL, keep_hello}));
    dtls_context_close(&context);
}
