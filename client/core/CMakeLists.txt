add_library(carom-client-core STATIC
  audit.c autopilot.c client.c cue_sheet.c desync.c dial.c download.c draw_time.c fade.c line.c
  pacer.c playback.c predictor.c recorder.c reel.c replica.c stage.c timeline.c)
target_link_libraries(carom-client-core PUBLIC carom-proto carom-tables)
