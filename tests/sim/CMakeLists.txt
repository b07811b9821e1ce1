add_library(sim STATIC
  chaos.c chaos_commands.c invariants.c ledger.c memory_storage.c sim.c sim_gateway.c sim_page.c
  trial.c
  "${PROJECT_SOURCE_DIR}/proto/transport/browser/browser.c")
target_link_libraries(sim PUBLIC carom-lobby carom-online carom-net-web-parts net-test-support)

add_executable(soak soak.c)
target_link_libraries(soak PRIVATE sim PkgConfig::sodium)

add_executable(sim-tests
  admission_test.c community_test.c congestion_test.c drawing_test.c hostile_test.c joining_test.c
  limits_test.c lobby_test.c moderation_test.c modes_test.c play_test.c public_room_test.c
  repair_test.c reservation_test.c restart_test.c results_test.c resume_test.c sim_rogue.c
  timing_test.c trial_test.c)
target_link_libraries(sim-tests PRIVATE sim PkgConfig::criterion PkgConfig::zstd)
target_compile_definitions(sim-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME sim COMMAND sim-tests)
