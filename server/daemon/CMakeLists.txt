add_executable(carom-server
  access_changes.c access_list.c admin_access.c admin_command.c admin_fleet.c admin_handlers.c
  admin_reload.c admin_reservations.c admin_socket.c admin_thread.c agones.c announce.c backup.c
  browsers.c check_command.c check_table.c daemon.c data_folder.c fleet_allocator.c fleet_policy.c
  fleet_port.c fleet_watch.c front_reporter.c game_server_json.c http.c http_client.c http_limits.c
  http_listener.c http_results.c json_views.c kubernetes.c landing_page.c main.c metrics.c
  moderator_sanctions.c player_search.c probe.c ratings_command.c replay_command.c result_poster.c
  room_control.c room_list.c serve.c settings.c sidecar.c status.c text_table.c url.c)
target_link_libraries(carom-server PRIVATE carom-fleet carom-hosting carom-storage PkgConfig::enet
  PkgConfig::jansson PkgConfig::libevent PkgConfig::https)
