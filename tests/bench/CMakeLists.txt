add_library(bench-options STATIC bench_options.c)
target_include_directories(bench-options PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(bench-options PUBLIC carom-base)

add_executable(bench-netcode netcode_chart.c netcode_main.c netcode_run.c)
target_link_libraries(bench-netcode PRIVATE bench-options sim PkgConfig::jansson)

add_executable(bench-replay replay_main.c)
target_link_libraries(bench-replay PRIVATE bench-options replay-fixture PkgConfig::jansson)

add_executable(bench-boards boards_main.c)
target_link_libraries(bench-boards PRIVATE bench-options season PkgConfig::jansson)

add_executable(bench-fleet fleet_main.c)
target_compile_definitions(bench-fleet PRIVATE _GNU_SOURCE)
target_link_libraries(bench-fleet PRIVATE bench-options season carom-fleet)

add_executable(bench-state state_main.c)
target_link_libraries(bench-state PRIVATE bench-options net-testbed carom-base PkgConfig::jansson)

add_executable(bench-load
  load_bare.c load_carom.c load_light.c load_main.c load_process.c load_socket.c)
target_compile_definitions(bench-load PRIVATE _GNU_SOURCE SERVER_PROGRAM="$<TARGET_FILE:carom-server>"
  BARE_PROGRAM="$<TARGET_FILE:bare-enet>" BATCHED_PROGRAM="$<TARGET_FILE:bare-enet-batched>")
target_link_libraries(bench-load
  PRIVATE bench-options browser-standin carom-hosting carom-online net-test-support PkgConfig::enet
  PkgConfig::jansson)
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
  target_link_libraries(bench-client PRIVATE bench-options carom-app sim PkgConfig::jansson)
  add_dependencies(bench-client carom)
endif()

if(NOT CAROM_BENCH)
  return()
endif()

enable_language(CXX)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_library(BOX2D_LIBRARY NAMES libbox2d.so.2 box2d REQUIRED NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH)

add_executable(bench-physics
  box2d_engine.cpp carom_engine.c chipmunk_engine.c native.c physics_main.c race.c rapier.c report.c)
target_compile_definitions(bench-physics PRIVATE RAPIER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/rapier.js")
target_compile_options(bench-physics PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
target_link_libraries(bench-physics
  PRIVATE bench-options scenes carom-base PkgConfig::jansson
  "${CHIPMUNK_LIBRARY}" "${BOX2D_LIBRARY}")

# Box2D 3 has the same name for its header and its library as Box2D 2, so it is looked for as a
# package of its own: set box2d_DIR or CMAKE_PREFIX_PATH. Snapshots came after version 3.1.
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  add_library(bench-box2d3 STATIC box2d3_engine.c)
  target_link_libraries(bench-box2d3 PRIVATE scenes carom-base box2d::box2d)
  target_compile_definitions(bench-physics PRIVATE HAS_BOX2D_3)
  target_link_libraries(bench-physics PRIVATE bench-box2d3)
endif()
