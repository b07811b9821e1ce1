add_executable(carom-server
  admin_command.c admin_handlers.c admin_socket.c agones.c announce.c ban_list.c check_table.c
  data_folder.c admin_thread.c http.c main.c metrics.c probe.c replay_command.c room_list.c serve.c
  settings.c sidecar.c daemon.c status.c)
target_link_libraries(carom-server PRIVATE carom-storage PkgConfig::jansson PkgConfig::libevent)
