add_library(carom-lobby STATIC
  broadcast.c checkpoint.c listing.c matchmaking.c moderation.c restart.c room.c room_recorder.c
  rotation.c server.c ../../shared/netcode/server/admission.c
  ../../shared/netcode/server/authority.c ../../shared/netcode/server/disconnect.c
  ../../shared/netcode/server/handshake.c ../../shared/netcode/server/input_queue.c
  ../../shared/netcode/server/net_stats.c ../../shared/netcode/server/stream.c)
target_link_libraries(carom-lobby PUBLIC carom-replay carom-tables)
