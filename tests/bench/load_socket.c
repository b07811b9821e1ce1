#include "tests/bench/load_socket.h"

#include "base/scalar.h"

uint32_t load_socket_clients(uint32_t all_clients, uint32_t index)
{
    int64_t left = (int64_t)all_clients - (int64_t)(index / 2) * LOAD_GROUP - index % 2;
    return (uint32_t)clamp_int(left, 0, index % 2 == 0 ? 1 : MAX_SHARING);
}

uint32_t load_socket_count(uint32_t all_clients)
{
    uint32_t count = 0;
    while (load_socket_clients(all_clients, count) > 0) {
        count++;
    }
    return count;
}
