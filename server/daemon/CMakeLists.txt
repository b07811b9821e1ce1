add_executable(carom-server
  admin_command.c admin_orders.c admin_socket.c agones.c announce.c ban_list.c check_table.c
  data_folder.c desk.c http.c main.c metrics.c probe.c replay_command.c room_list.c serve.c
  settings.c sidecar.c station.c status.c)
target_link_libraries(carom-server PRIVATE carom-store PkgConfig::jansson PkgConfig::libevent)
