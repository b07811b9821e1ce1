# For every test that reaches inside the netcode library.
add_library(net-test-support STATIC rogue.c tap.c)
target_include_directories(net-test-support PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/shared")
target_link_libraries(net-test-support PUBLIC carom-net-parts nanopb::protobuf-nanopb-static)

add_library(net-testbed STATIC synthetic.c testbed.c)
target_link_libraries(net-testbed PUBLIC net-test-support)

add_executable(netcode-tests
  address_test.c client_test.c coexistence_test.c edges_test.c enet_test.c errors_test.c
  lag_proxy_test.c  noise_test.c query_test.c rooms_test.c secure_channel_test.c
  slow_link_test.c snapshot_receiver_test.c sync_test_test.c time_sync_test.c)
target_compile_definitions(netcode-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(netcode-tests
  PRIVATE net-testbed carom-base PkgConfig::criterion PkgConfig::enet PkgConfig::jansson PkgConfig::sodium)
add_test(NAME netcode COMMAND netcode-tests)

if(NOT CAROM_INSTRUMENT)
  add_test(NAME net-guards COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-guards.sh"
    "${CMAKE_CURRENT_BINARY_DIR}" "$<TARGET_FILE:carom-net-static>")
endif()

if(CAROM_CLIENT AND NOT CAROM_INSTRUMENT)
  add_test(NAME net-install
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-net-install.sh" "${CMAKE_CURRENT_BINARY_DIR}")
endif()

# Built here too, for the project's warnings, the linters and the sanitizers.
if(CAROM_CLIENT)
  set(example client.c main.c rules.c selftest.c)
  list(TRANSFORM example PREPEND "${PROJECT_SOURCE_DIR}/shared/netcode/example/")
  add_executable(snakes ${example})
  target_link_libraries(snakes PRIVATE carom-net-parts PkgConfig::sdl)
  add_test(NAME net-example COMMAND snakes --selftest)
endif()
