# The other folders of proto/ are part of the netcode library.
add_custom_command(
  OUTPUT carom.pb.c carom.pb.h fleet.pb.c fleet.pb.h stored.pb.c stored.pb.h
  COMMAND "${PROTOC}" "--nanopb_out=${CMAKE_CURRENT_BINARY_DIR}" carom.proto fleet.proto
    stored.proto
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS carom.proto carom.options fleet.proto fleet.options stored.proto stored.options
  VERBATIM)

add_library(carom-proto STATIC
  interfaces.c invite.c user_text.c network.c reach.c secrets.c carom.pb.c fleet.pb.c stored.pb.c)
target_include_directories(carom-proto PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(carom-proto SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(carom-proto
  PUBLIC carom-game carom-base nanopb::protobuf-nanopb-static PkgConfig::sodium)
