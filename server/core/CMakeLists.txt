add_library(carom-server-core STATIC
  authority.c checkpoint.c departure.c door.c input_queue.c journal.c link_gauge.c listing.c
  lobby.c moderation.c restart.c room.c room_news.c rotation.c server.c stream.c vetting.c)
target_link_libraries(carom-server-core PUBLIC carom-proto carom-tables)
