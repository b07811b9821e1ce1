add_executable(unit-tests
  config_test.c identity_test.c invite_test.c options_test.c pong_test.c profile_test.c
  table_rules_test.c table_test.c text_test.c tick_packet_test.c world_test.c)
target_compile_definitions(unit-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit-tests PRIVATE carom-profile PkgConfig::criterion net-test-support PkgConfig::jansson)
add_test(NAME unit COMMAND unit-tests)
