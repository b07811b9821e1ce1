add_executable(bench-netcode netcode_chart.c netcode_main.c netcode_run.c)
target_link_libraries(bench-netcode PRIVATE sim PkgConfig::jansson)

add_executable(bench-replay replay_main.c)
target_link_libraries(bench-replay PRIVATE replay-fixture PkgConfig::jansson)

add_executable(bench-boards boards_main.c)
target_link_libraries(bench-boards PRIVATE season PkgConfig::jansson)

add_executable(bench-state state_main.c)
target_link_libraries(bench-state PRIVATE net-testbed carom-base PkgConfig::jansson)

add_executable(bench-load
  load_bare.c load_carom.c load_light.c load_main.c load_process.c load_socket.c)
target_compile_definitions(bench-load PRIVATE _GNU_SOURCE SERVER_PROGRAM="$<TARGET_FILE:carom-server>"
  BARE_PROGRAM="$<TARGET_FILE:bare-enet>" BATCHED_PROGRAM="$<TARGET_FILE:bare-enet-batched>")
target_link_libraries(bench-load
  PRIVATE browser-standin carom-hosting carom-online net-test-support PkgConfig::enet PkgConfig::jansson)
add_dependencies(bench-load carom-server bare-enet bare-enet-batched)

add_executable(bare-enet bare_enet.c)
target_include_directories(bare-enet PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(bare-enet PRIVATE carom-base PkgConfig::enet)

add_executable(bare-enet-batched bare_enet.c)
target_compile_definitions(bare-enet-batched PRIVATE BATCHED)
target_link_libraries(bare-enet-batched PRIVATE carom-hosting PkgConfig::enet)

if(CAROM_CLIENT)
  add_executable(bench-client client_main.c)
  target_compile_definitions(bench-client PRIVATE GAME_PROGRAM="$<TARGET_FILE:carom>")
  target_link_libraries(bench-client PRIVATE carom-app sim PkgConfig::jansson)
  add_dependencies(bench-client carom)
endif()

if(NOT CAROM_BENCH)
  return()
endif()

enable_language(CXX)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_library(BOX2D_LIBRARY box2d REQUIRED)

add_executable(bench-physics
  box2d_engine.cpp carom_engine.c chipmunk_engine.c native.c physics_main.c race.c rapier.c report.c)
target_compile_definitions(bench-physics PRIVATE RAPIER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/rapier.js")
target_compile_options(bench-physics PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
target_link_libraries(bench-physics
  PRIVATE scenes carom-base PkgConfig::jansson "${CHIPMUNK_LIBRARY}" "${BOX2D_LIBRARY}")
