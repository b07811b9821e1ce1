add_library(carom-present STATIC
  draw_time.c error_smoothing.c misprediction_stats.c playback.c presenter.c view_history.c
  ../online/client.c ../../shared/netcode/client/connect.c
  ../../shared/netcode/client/connection.c ../../shared/netcode/client/desync.c
  ../../shared/netcode/client/event_tracker.c ../../shared/netcode/client/input_history.c
  ../../shared/netcode/client/rollback.c ../../shared/netcode/client/session.c
  ../../shared/netcode/client/snapshot_receiver.c ../../shared/netcode/client/time_sync.c)
target_link_libraries(carom-present PUBLIC carom-replay carom-tables)
