add_library(carom-server-core STATIC
  authority.c door.c input_queue.c lobby.c room.c server.c stream.c)
target_link_libraries(carom-server-core PUBLIC carom-proto carom-tables)
