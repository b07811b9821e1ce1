add_library(carom-client-setup STATIC connection.c profile.c recent.c recording.c trust.c wishes.c)
target_link_libraries(carom-client-setup PUBLIC carom-client-core)
