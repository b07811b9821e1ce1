add_library(carom-online STATIC answer.c client.c finder.c messages.c server_switcher.c)
target_link_libraries(carom-online PUBLIC carom-present)
