#include "server/daemon/enet_pool.h"

#include <enet/enet.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum { SMALL_BYTES = 128, MOST_SPARES = 16384 };

typedef struct Block {
    struct Block *next_spare;
    bool is_small;
    max_align_t contents[];
} Block;

static Block *spares;
static size_t spare_count;

static void *allocate(size_t size)
{
    bool is_small = size <= SMALL_BYTES;
    Block *block = spares;
    if (is_small && block != NULL) {
        spares = block->next_spare;
        spare_count--;
        return block->contents;
    }
    block = malloc(sizeof *block + (is_small ? SMALL_BYTES : size));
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
    if (!block->is_small || spare_count == MOST_SPARES) {
        free(block);
        return;
    }
    block->next_spare = spares;
    spares = block;
    spare_count++;
}

void enet_pool_install(void)
{
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){allocate, release});
}
