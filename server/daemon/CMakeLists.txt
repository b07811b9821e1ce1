add_executable(carom-server announce.c check_table.c main.c serve.c settings.c status.c)
target_link_libraries(carom-server PRIVATE carom-server-core PkgConfig::jansson)
