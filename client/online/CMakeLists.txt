add_library(carom-online STATIC answer.c client.c messages.c)
target_link_libraries(carom-online PUBLIC carom-present)
