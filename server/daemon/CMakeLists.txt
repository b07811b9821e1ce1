add_executable(carom-server
  admin_command.c admin_handlers.c admin_socket.c agones.c announce.c ban_list.c browsers.c check_table.c
  admin_thread.c daemon.c data_folder.c enet_pool.c http.c http_limits.c http_results.c main.c
  metrics.c probe.c ratings_command.c replay_command.c room_list.c serve.c settings.c sidecar.c status.c)
target_link_libraries(carom-server PRIVATE carom-hosting carom-storage PkgConfig::enet PkgConfig::jansson PkgConfig::libevent)
