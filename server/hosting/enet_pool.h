/* Keeps ENet's small blocks for reuse. It allocates three for each packet, and a busy server frees
 * thousands in a burst, which is more than malloc's own cache holds. */
#pragma once

/* Call it before any transport is created, in a program that uses ENet on one thread only. */
void enet_pool_install(void);
