#include "proto/compress.h"

#include <zstd.h>

enum { COMPRESSION_LEVEL = 3 };

/* Counts what zstd has written as the writer's, given zstd's result. */
static bool take_result(ByteWriter *writer, size_t result)
{
    writer->failed |= ZSTD_isError(result) != 0;
    return write_room(writer, result) != NULL;
}

bool compress_block(Bytes plain, ByteWriter *packed)
{
    return take_result(packed,
                       ZSTD_compress(packed->data + packed->size, packed->capacity - packed->size,
                                     plain.data, plain.size, COMPRESSION_LEVEL));
}

bool decompress_block(Bytes packed, ByteWriter *plain)
{
    return take_result(plain,
                       ZSTD_decompress(plain->data + plain->size, plain->capacity - plain->size,
                                       packed.data, packed.size));
}
