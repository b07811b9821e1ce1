add_library(carom-profile STATIC
  connection.c identity.c join_options.c link_option.c profile.c recent.c recording.c
  replay_files.c score_list.c summary.c table_files.c trust.c)
target_link_libraries(carom-profile PUBLIC carom-online PkgConfig::jansson)
if(NOT EMSCRIPTEN)
  target_sources(carom-profile PRIVATE lookup_dns.c route_udp.c)
  target_link_libraries(carom-profile PRIVATE Threads::Threads)
endif()
