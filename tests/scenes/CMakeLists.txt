add_library(scenes STATIC field.c jumble.c rig.c)
target_include_directories(scenes PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(scenes PUBLIC carom-game)
