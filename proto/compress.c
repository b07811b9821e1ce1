#include "proto/compress.h"

#include <zstd.h>

enum { COMPRESSION_LEVEL = 3 };

size_t blob_bound(size_t size)
{
    return ZSTD_compressBound(size);
}

/* Takes what zstd wrote into the writer, given its result. */
static size_t take_result(ByteWriter *writer, size_t result)
{
    writer->failed |= ZSTD_isError(result) != 0;
    return write_room(writer, result) != NULL ? result : 0;
}

size_t blob_pack(Bytes plain, ByteWriter *packed)
{
    return take_result(packed,
                       ZSTD_compress(packed->data + packed->size, packed->capacity - packed->size,
                                     plain.data, plain.size, COMPRESSION_LEVEL));
}

bool blob_unpack(Bytes packed, ByteWriter *plain)
{
    take_result(plain, ZSTD_decompress(plain->data + plain->size, plain->capacity - plain->size,
                                       packed.data, packed.size));
    return !plain->failed;
}
