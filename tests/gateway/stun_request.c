#include "tests/gateway/stun_request.h"

void stun_write_request(ByteWriter *request, const char *username)
{
    static const uint8_t header[20] = {0, 1, 0, 0, 0x21, 0x12, 0xA4, 0x42, 1, 2, 3, 4, 5, 6, 7, 8};
    static const uint8_t priority[] = {0, 0x24, 0, 4, 0x6E, 0, 0x1E, 0xFF};
    size_t length = strlen(username);
    write_bytes(request, header, sizeof header);
    write_bytes(request, (uint8_t[]){0, 6, 0, (uint8_t)length}, 4);
    write_bytes(request, username, length);
    write_uint(request, 0, -length % 4);
    write_bytes(request, priority, sizeof priority);
}
