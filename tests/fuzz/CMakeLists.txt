add_library(fuzz OBJECT exercise.c fuzz.c mock_server.c script.c ../gateway/stun_request.c
  ../sim/memory_storage.c)
target_link_libraries(fuzz PUBLIC carom-app carom-fleet carom-net-parts PkgConfig::zstd)
target_compile_definitions(fuzz PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(fuzzers)
foreach(target IN ITEMS
    answer checkpoint client compiled_table config fleet handshake headers invite pipe query
    replay report server table_file webrtc world)
  add_executable(fuzz-${target} targets/${target}.c)
  target_link_libraries(fuzz-${target} PRIVATE fuzz)
  target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${target})
endforeach()
target_sources(fuzz-fleet PRIVATE "${PROJECT_SOURCE_DIR}/server/daemon/game_server_json.c")
target_link_libraries(fuzz-fleet PRIVATE PkgConfig::jansson)
