add_custom_command(
  OUTPUT carom.pb.c carom.pb.h stored.pb.c stored.pb.h
  COMMAND "${PROTOC}" "--nanopb_out=${CMAKE_CURRENT_BINARY_DIR}" carom.proto stored.proto
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS carom.proto carom.options stored.proto stored.options
  VERBATIM)

add_library(carom-proto STATIC
  address.c blob.c channel.c control.c enet_link.c enet_pool.c interfaces.c invite.c keys.c noise.c
  query.c relay.c secrets.c sim_link.c tick_packet.c udp_batch.c weather.c
  carom.pb.c stored.pb.c
  replay/chunk.c replay/columns.c replay/encoder.c replay/record.c replay/replay.c replay/rows.c
  replay/take.c replay/verify.c)
target_include_directories(carom-proto PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(carom-proto SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(carom-proto
  PUBLIC carom-game carom-base nanopb::protobuf-nanopb-static PkgConfig::sodium
  PRIVATE PkgConfig::enet PkgConfig::zstd)
set_source_files_properties(udp_batch.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
