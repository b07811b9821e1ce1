add_custom_command(
  OUTPUT carom.pb.c carom.pb.h stored.pb.c stored.pb.h
  COMMAND "${PROTOC}" "--nanopb_out=${CMAKE_CURRENT_BINARY_DIR}" carom.proto stored.proto
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/carom"
  DEPENDS carom/carom.proto carom/carom.options carom/stored.proto carom/stored.options
  VERBATIM)

add_library(carom-proto STATIC
  compress.c enet_pool.c query.c tick_packet.c udp_batch.c
  carom/interfaces.c carom/invite.c carom/messages.c carom/secrets.c carom.pb.c stored.pb.c
  secure/keys.c secure/noise.c secure/secure_channel.c
  transport/address.c transport/enet.c transport/lag_proxy.c transport/memory.c
  transport/net_conditions.c)
target_include_directories(carom-proto PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(carom-proto SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(carom-proto
  PUBLIC carom-game carom-base nanopb::protobuf-nanopb-static PkgConfig::sodium
  PRIVATE PkgConfig::enet PkgConfig::zstd)
set_source_files_properties(udp_batch.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
