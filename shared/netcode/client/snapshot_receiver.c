#include "netcode/client/snapshot_receiver.h"

#include "base/memory.h"
#include "game/table_load.h"
#include "proto/compress.h"

bool download_start(Download *download, const Snapshot *header)
{
    download_clear(download);
    if (header->table_bytes > blob_bound(MAX_TABLE_BYTES) || header->world_bytes == 0 ||
        header->world_bytes > blob_bound(MAX_WORLD_BYTES) || header->stream > UINT8_MAX) {
        return false;
    }
    size_t size = (size_t)header->table_bytes + header->world_bytes;
    *download = (Download){*header, {.data = must_allocate(size, 1), .capacity = size}};
    return true;
}

bool download_add(Download *download, const Piece *piece)
{
    if (download->packed.data == NULL) {
        return false;
    }
    write_bytes(&download->packed, piece->data.bytes, piece->data.size);
    return !download->packed.failed;
}

bool download_is_complete(const Download *download)
{
    return download->packed.data != NULL && download->packed.size == download->packed.capacity;
}

Table *download_table(const Download *download, Error *error)
{
    ByteWriter compiled = {.data = must_allocate(MAX_TABLE_BYTES, 1), .capacity = MAX_TABLE_BYTES};
    TableFault fault = {"it is damaged, or unpacks to over the limit of 256 KiB", -1, -1};
    Table *table =
        blob_unpack((Bytes){download->packed.data, download->header.table_bytes}, &compiled)
            ? table_load(written_bytes(&compiled), &fault)
            : NULL;
    free(compiled.data);
    if (table == NULL) {
        fail(error, "the server sent a bad table: %s", fault.problem);
    }
    return table;
}

bool download_world(const Download *download, ByteWriter *blob)
{
    const Snapshot *header = &download->header;
    return blob_unpack((Bytes){download->packed.data + header->table_bytes, header->world_bytes},
                       blob);
}

void download_clear(Download *download)
{
    free(download->packed.data);
    *download = (Download){0};
}
