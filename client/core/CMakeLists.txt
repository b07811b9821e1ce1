add_library(carom-client-core STATIC
  autopilot.c client.c desync.c dial.c download.c pacer.c predictor.c replica.c timeline.c)
target_link_libraries(carom-client-core PUBLIC carom-proto carom-tables)
