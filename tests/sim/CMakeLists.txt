add_library(sim STATIC sim.c)
target_link_libraries(sim PUBLIC carom-server-core carom-client-core)

add_executable(sim-tests admission_test.c hostile_test.c modes_test.c play_test.c rogue.c)
target_link_libraries(sim-tests PRIVATE sim PkgConfig::criterion)
target_compile_definitions(sim-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME sim COMMAND sim-tests)
