#include "server/hosting/enet_pool.h"

#include <enet/enet.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum { SMALL_BYTES = 128, MAX_SPARES = 16384, PREFETCH_DISTANCE = 4 };

typedef struct Block {
    bool is_small;
    max_align_t contents[];
} Block;

/* An array and no list, so that taking a block does not wait to read it from memory. */
static Block *spares[MAX_SPARES];
static size_t spare_count;

static void *allocate(size_t size)
{
    bool is_small = size <= SMALL_BYTES;
    if (is_small && spare_count > 0) {
        if (spare_count > PREFETCH_DISTANCE) {
            __builtin_prefetch(spares[spare_count - 1 - PREFETCH_DISTANCE]->contents, 1);
        }
        return spares[--spare_count]->contents;
    }
    Block *block = malloc(sizeof *block + (is_small ? SMALL_BYTES : size));
    if (block == NULL) {
        return NULL;
    }
    block->is_small = is_small;
    return block->contents;
}

static void release(void *contents)
{
    if (contents == NULL) {
        return;
    }
    Block *block = (Block *)(void *)((char *)contents - offsetof(Block, contents));
    if (!block->is_small || spare_count == MAX_SPARES) {
        free(block);
        return;
    }
    spares[spare_count++] = block;
}

void enet_pool_install(void)
{
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){allocate, release});
}
