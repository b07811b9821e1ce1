add_library(taping STATIC taping.c)
target_link_libraries(taping PUBLIC sim)

add_executable(storage-tests
  archive_test.c database_test.c playback_test.c replay_test.c samples_test.c shelf_test.c)
target_link_libraries(storage-tests PRIVATE taping carom-store PkgConfig::criterion)
target_compile_definitions(storage-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" _XOPEN_SOURCE=700)
add_test(NAME storage COMMAND storage-tests)
