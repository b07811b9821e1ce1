add_library(carom-replay STATIC
  chunk.c columns.c encoder.c record.c recorder.c replay.c rows.c segment.c verify.c)
target_link_libraries(carom-replay PUBLIC carom-game carom-proto PRIVATE PkgConfig::zstd)
