add_library(carom-profile STATIC
  connection.c join_options.c link_option.c profile.c recent.c recording.c trust.c)
target_link_libraries(carom-profile PUBLIC carom-online)
