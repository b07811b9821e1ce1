#include "base/files.h"
#include "proto/secure/keys.h"
#include "proto/secure/noise.h"
#include "tests/unit/check.h"

#include <jansson.h>
#include <sodium.h>

typedef struct Hex {
    uint8_t data[256];
    size_t size;
} Hex;

static Hex hex_of(const json_t *object, const char *key)
{
    Hex hex = {0};
    const char *text = json_string_value(json_object_get(object, key));
    cr_assert_not_null(text, "no %s", key);
    cr_assert_eq(
        sodium_hex2bin(hex.data, sizeof hex.data, text, strlen(text), NULL, &hex.size, NULL), 0);
    return hex;
}

static void assert_written(const ByteWriter *writer, const Hex *expected)
{
    cr_assert_eq(writer->size, expected->size);
    cr_assert_arr_eq(writer->data, expected->data, expected->size);
}

static Handshake start_from_vector(const json_t *vector, bool is_initiator)
{
    Hex prologue = hex_of(vector, is_initiator ? "init_prologue" : "resp_prologue");
    Hex own_static = hex_of(vector, is_initiator ? "init_static" : "resp_static");
    Hex ephemeral = hex_of(vector, is_initiator ? "init_ephemeral" : "resp_ephemeral");
    return noise_start(&(HandshakeDef){is_initiator,
                                       net_key_from_secret(own_static.data),
                                       net_key_from_secret(ephemeral.data),
                                       {prologue.data, prologue.size}});
}

/* The vector is the Cacophony library's, published by its authors. */
Test(noise, matches_the_published_vector)
{
    const char *folder = getenv("CAROM_REFERENCE_DATA");
    if (folder == NULL) {
        cr_skip_test("CAROM_REFERENCE_DATA is not set");
    }
    Path path;
    cr_assert(path_join(&path, folder, "noise-xx.json", &(Error){0}));
    json_t *file = json_load_file(path.text, 0, NULL);
    const json_t *vector = json_array_get(json_object_get(file, "vectors"), 0);
    const json_t *messages = json_object_get(vector, "messages");
    cr_assert_gt(json_array_size(messages), NOISE_MESSAGES);

    Handshake sides[2] = {start_from_vector(vector, true), start_from_vector(vector, false)};
    CipherKey sending[2];
    CipherKey receiving[2];
    uint64_t nonces[2] = {0};
    for (size_t i = 0; i < json_array_size(messages); i++) {
        Hex payload = hex_of(json_array_get(messages, i), "payload");
        Hex expected = hex_of(json_array_get(messages, i), "ciphertext");
        uint8_t buffers[2][256];
        ByteWriter sent = BYTE_WRITER(buffers[0]);
        ByteWriter read = BYTE_WRITER(buffers[1]);
        size_t from = i % 2;
        Bytes plain = {payload.data, payload.size};
        if (i < NOISE_MESSAGES) {
            cr_assert(noise_write(&sides[from], plain, &sent));
            cr_assert(noise_read(&sides[!from], written_bytes(&sent), &read));
        } else {
            cr_assert(noise_encrypt(&sending[from], nonces[from], (Bytes){0}, plain, &sent));
            cr_assert(noise_decrypt(&receiving[!from], nonces[from]++, (Bytes){0},
                                    written_bytes(&sent), &read));
        }
        assert_written(&sent, &expected);
        assert_written(&read, &payload);
        for (int side = 0; i + 1 == NOISE_MESSAGES && side < 2; side++) {
            Hex hash = hex_of(vector, "handshake_hash");
            cr_assert_arr_eq(sides[side].hash, hash.data, NOISE_HASH_BYTES);
            noise_split(&sides[side], &sending[side], &receiving[side]);
        }
    }
    json_decref(file);
}

static Handshake start_fresh(bool is_initiator)
{
    return noise_start(&(HandshakeDef){
        is_initiator, net_key_generate(), net_key_generate(), {(const uint8_t *)"", 0}});
}

Test(noise, an_altered_or_cut_message_is_refused_and_the_true_one_still_works)
{
    Handshake sides[2] = {start_fresh(true), start_fresh(false)};
    for (int i = 0; i < NOISE_MESSAGES; i++) {
        uint8_t message[256];
        uint8_t payload[256];
        ByteWriter sent = BYTE_WRITER(message);
        Handshake *reader = &sides[1 - i % 2];
        cr_assert_not(noise_write(reader, (Bytes){0}, &BYTE_WRITER(payload)), "out of turn");
        cr_assert(noise_write(&sides[i % 2], (Bytes){0}, &sent));
        for (size_t byte = 0; byte < sent.size; byte++) {
            cr_assert_not(noise_read(reader, (Bytes){message, byte}, &BYTE_WRITER(payload)));
            message[byte] ^= 1;
            /* The first message is only a key, which nothing can vouch for yet. */
            cr_assert(i == 0 || !noise_read(reader, written_bytes(&sent), &BYTE_WRITER(payload)));
            message[byte] ^= 1;
        }
        cr_assert(noise_read(reader, written_bytes(&sent), &BYTE_WRITER(payload)));
    }
    cr_assert(key_equal(&sides[0].remote_static, &sides[1].own_static.public_key));
    cr_assert(key_equal(&sides[1].remote_static, &sides[0].own_static.public_key));
}

Test(noise, a_weak_key_ends_the_handshake)
{
    Handshake responder = start_fresh(false);
    uint8_t zeros[NET_KEY_SIZE] = {0};
    uint8_t out[256];
    cr_assert(noise_read(&responder, (Bytes){zeros, sizeof zeros}, &BYTE_WRITER(out)));
    cr_assert_not(noise_write(&responder, (Bytes){0}, &BYTE_WRITER(out)));
}
