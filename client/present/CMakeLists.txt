add_library(carom-present STATIC
  ball_paths.c ball_time.c cues.c draw_time.c error_smoothing.c misprediction_stats.c playback.c
  presenter.c race_focus.c view_history.c)
target_link_libraries(carom-present PUBLIC carom-replay carom-tables)
