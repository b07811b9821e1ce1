#include "server/lobby/listing.h"

#include "server/lobby/broadcast.h"
#include "server/lobby/moderation.h"

/* The busiest rooms so far, in order. */
typedef struct Listing {
    bool has_private_rooms;
    PublicRoom rooms[MAX_LISTING + 1];
    PublicRoom *order[MAX_LISTING + 1]; /* the one after the last is free */
    uint32_t count;
} Listing;

static void describe(const RoomInfo *room, PublicRoom *listed)
{
    *listed = (PublicRoom){.seats = room->seats, .spectators = room->spectators};
    text_copy(listed->code, sizeof listed->code, room->code);
    text_copy(listed->mode, sizeof listed->mode, room->mode);
    text_copy(listed->table, sizeof listed->table, room->table);
    for (uint32_t seat = 0; seat < room->seats; seat++) {
        if (room->names[seat] != NULL) {
            text_copy(listed->names[listed->names_count++], NAME_SIZE, room->names[seat]);
        }
    }
}

static uint32_t member_count(const PublicRoom *room)
{
    return room->names_count + room->spectators;
}

static void consider(void *context, const RoomInfo *room)
{
    Listing *listing = context;
    uint32_t members = room->players + room->spectators;
    uint32_t place = listing->count;
    if ((room->is_private && !listing->has_private_rooms) || !room->has_anyone_connected ||
        (place == MAX_LISTING && members <= member_count(listing->order[place - 1]))) {
        return;
    }
    PublicRoom *listed = place < MAX_LISTING || listing->order[place] == NULL
                             ? &listing->rooms[place]
                             : listing->order[place];
    describe(room, listed);
    for (; place > 0 && member_count(listing->order[place - 1]) <= members; place--) {
        listing->order[place] = listing->order[place - 1];
    }
    listing->order[place] = listed;
    listing->count += listing->count < MAX_LISTING;
}

void listing_send(const Server *server, NetJoin *join)
{
    const AccessPolicy *access = &server->config.access;
    const FrontHooks *front = &server->config.front;
    Listing listing = {access->lists_private_rooms != NULL &&
                       access->lists_private_rooms(access->context, join->address)};
    if (front->each_room != NULL) {
        front->each_room(front->context, consider, &listing);
    } else {
        server_each_room(server, consider, &listing);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        join_send(join, &(ToClient){ToClient_listed_tag, .kind.listed = *listing.order[i]});
    }
}
