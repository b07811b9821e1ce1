add_executable(bench-netcode netcode_chart.c netcode_main.c netcode_run.c)
target_link_libraries(bench-netcode PRIVATE sim PkgConfig::jansson)

add_executable(bench-replay replay_main.c)
target_link_libraries(bench-replay PRIVATE taping PkgConfig::jansson)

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
