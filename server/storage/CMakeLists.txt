add_library(carom-storage STATIC
  access_db.c archive.c audit_db.c audit_pruner.c best_scores.c boards.c database.c glicko.c
  job_queue.c rating_cache.c ratings.c reader.c records.c replay_folder.c reservation_db.c
  results_db.c sql.c writer.c)
target_link_libraries(carom-storage PUBLIC carom-lobby PkgConfig::sqlite Threads::Threads)
