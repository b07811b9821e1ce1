add_library(carom-storage STATIC
  admin_db.c archive.c database.c job_queue.c records.c replay_folder.c writer.c)
target_link_libraries(carom-storage PUBLIC carom-lobby PkgConfig::sqlite Threads::Threads)
