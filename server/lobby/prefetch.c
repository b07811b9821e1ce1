#include "server/lobby/prefetch.h"

#include "base/prefetch.h"

static void prefetch_contents(const Room *room)
{
    world_prefetch(room_world(room));
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        prefetch_bytes(room_player(room, seat), sizeof(Member));
    }
    const ReplaySegment *segment = room->recorder.segment;
    if (segment != NULL) {
        uint32_t place = room->recorder.segment_ticks;
        __builtin_prefetch(&segment->count);
        prefetch_bytes(&segment->inputs[place], sizeof(TickInputs));
        __builtin_prefetch(&segment->hashes[place]);
    }
}

void room_prefetch_after(const Room *room, const NetServer *server)
{
    const NetRoom *first = net_server_next_room(server, room->net);
    const NetRoom *second = first != NULL ? net_server_next_room(server, first) : NULL;
    if (second != NULL) {
        prefetch_bytes(net_room_user(second), sizeof(Room));
        prefetch_bytes(net_room_state(second), sizeof(World));
        prefetch_contents(net_room_user(first));
    }
}
