add_library(replay-fixture STATIC replay_fixture.c)
target_link_libraries(replay-fixture PUBLIC sim)

add_library(season STATIC season.c)
target_link_libraries(season PUBLIC carom-storage)

add_executable(storage-tests
  archive_test.c database_test.c inquiry_test.c playback_test.c profile_files_test.c ratings_test.c
  replay_folder_test.c replay_test.c samples_test.c)
target_link_libraries(storage-tests PRIVATE replay-fixture season carom-profile PkgConfig::criterion)
target_compile_definitions(storage-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" _XOPEN_SOURCE=700)
add_test(NAME storage COMMAND storage-tests)
