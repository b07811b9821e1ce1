add_executable(carom-bot bot.c main.c playlist.c)
target_link_libraries(carom-bot PRIVATE carom-profile PkgConfig::jansson)
