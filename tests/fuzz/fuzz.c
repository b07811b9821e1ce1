#include "tests/fuzz/fuzz.h"

#include "base/files.h"
#include "game/netcode.h"
#include "tests/unit/seeded.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

Catalog fuzz_catalog;
GameSpec fuzz_game;
ByteWriter seed;

static const char *seed_folder;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static uint8_t buffer[MAX_SEED_BYTES];
    (void)argc;
    (void)argv;
    seed_randomness();
    catalog_open(&fuzz_catalog);
    NetGame game = netcode_game(fuzz_catalog.simulation_id);
    game_spec_init(&fuzz_game, &game, NULL);
    seed = BYTE_WRITER(buffer);
    seed_folder = getenv("CAROM_FUZZ_SEEDS");
    if (seed_folder != NULL) {
        fuzz_write_seeds();
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    seed_randomness();
    fuzz_run((Bytes){data, size});
    return 0;
}

void seed_keep(void)
{
    static int count;
    Path path;
    text_format(path.text, sizeof path.text, "%s/seed-%d", seed_folder, ++count);
    FILE *file = must_have(fopen(path.text, "wb"));
    assert(!seed.failed);
    fwrite(seed.data, 1, seed.size, file);
    fclose(file);
    seed.size = 0;
}

void seed_keep_text(const char *text)
{
    write_bytes(&seed, text, strlen(text));
    seed_keep();
}

void seed_keep_file(const char *path)
{
    Path whole;
    size_t size = 0;
    path_join(&whole, SOURCE_DIR, path, &(Error){0});
    uint8_t *bytes = must_have(file_read(whole.text, MAX_SEED_BYTES, &size, &(Error){0}));
    write_bytes(&seed, bytes, size);
    seed_keep();
    free(bytes);
}

const Table *read_table(ByteReader *reader)
{
    return fuzz_catalog.tables[read_uint(reader, 1) % fuzz_catalog.count];
}

Bytes read_part(ByteReader *reader)
{
    size_t size = read_uint(reader, 2);
    return read_span(reader, size < reader->rest.size ? size : reader->rest.size);
}

void write_part(ByteWriter *writer, Bytes part)
{
    write_uint(writer, part.size, 2);
    write_bytes(writer, part.data, part.size);
}

Bytes encoded(const pb_msgdesc_t *type, const void *message)
{
    static uint8_t buffer[MAX_SEED_BYTES];
    ByteWriter writer = BYTE_WRITER(buffer);
    protobuf_encode(type, message, &writer);
    assert(!writer.failed);
    return written_bytes(&writer);
}

char *text_of(Bytes bytes)
{
    ByteWriter text = {must_allocate(bytes.size + 1, 1), bytes.size};
    write_bytes(&text, bytes.data, bytes.size);
    return (char *)text.data;
}
