add_library(carom-lobby STATIC
  broadcast.c checkpoint.c join.c listing.c matchmaking.c moderation.c names.c restart.c room.c
  room_recorder.c rooms.c rotation.c server.c)
target_link_libraries(carom-lobby PUBLIC carom-replay carom-tables)
