add_executable(unit-tests
  secure_channel_test.c config_test.c enet_test.c invite_test.c noise_test.c time_sync_test.c pong_test.c
  options_test.c profile_test.c query_test.c table_test.c text_test.c tick_packet_test.c
  world_test.c)
target_compile_definitions(unit-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit-tests PRIVATE carom-profile PkgConfig::criterion PkgConfig::enet PkgConfig::jansson)
add_test(NAME unit COMMAND unit-tests)
