add_library(carom-server-core STATIC
  authority.c checkpoint.c departure.c door.c input_queue.c journal.c link_gauge.c lobby.c restart.c room.c room_news.c server.c stream.c)
target_link_libraries(carom-server-core PUBLIC carom-proto carom-tables)
