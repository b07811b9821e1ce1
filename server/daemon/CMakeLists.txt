add_executable(carom-server
  announce.c check_table.c data_folder.c main.c replay_command.c serve.c settings.c status.c)
target_link_libraries(carom-server PRIVATE carom-store PkgConfig::jansson)
