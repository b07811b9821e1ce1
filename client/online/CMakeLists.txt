add_library(carom-online STATIC client.c messages.c)
target_link_libraries(carom-online PUBLIC carom-present)
