add_library(carom-store STATIC
  archive.c database.c job_queue.c records.c registry.c shelf.c writer.c)
target_link_libraries(carom-store PUBLIC carom-server-core PkgConfig::sqlite Threads::Threads)
