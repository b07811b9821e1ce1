# For every test that reaches inside the netcode library.
add_library(net-test-support STATIC rogue.c tap.c)
target_include_directories(net-test-support PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/shared")
target_link_libraries(net-test-support PUBLIC carom-net-parts nanopb::protobuf-nanopb-static)

add_executable(netcode-tests
  enet_test.c noise_test.c query_test.c secure_channel_test.c time_sync_test.c)
target_compile_definitions(netcode-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(netcode-tests
  PRIVATE net-test-support carom-base PkgConfig::criterion PkgConfig::enet PkgConfig::jansson PkgConfig::sodium)
add_test(NAME netcode COMMAND netcode-tests)
