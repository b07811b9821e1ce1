/* What the bare server and its clients share. */
#pragma once

#include <enet/enet.h>

/* As Carom's transport does: no throttle, and no pings between the reliable messages. */
static inline void bare_configure_peer(ENetPeer *peer)
{
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_ping_interval(peer, 2000);
}
