# Also a project of its own: cmake -S shared/netcode needs ENet, libsodium, zstd, nanopb and xxHash's
# header, and nothing of Carom's game.
cmake_minimum_required(VERSION 3.21)
project(carom-net VERSION 1.0.0 LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_package(nanopb CONFIG REQUIRED)
find_program(PROTOC protoc REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
add_custom_command(
  OUTPUT netcode.pb.c netcode.pb.h
  COMMAND "${PROTOC}" "--nanopb_out=${CMAKE_CURRENT_BINARY_DIR}" netcode.proto
  WORKING_DIRECTORY "${root}/proto"
  DEPENDS "${root}/proto/netcode.proto" "${root}/proto/netcode.options"
  VERBATIM)

set(wire_sources
  compress.c input_codec.c query.c tick_packet.c
  common/allocator.c common/clock.c common/failure.c common/game_spec.c common/input_ring.c
  secure/cookie.c secure/keys.c secure/noise.c secure/secure_channel.c
  transport/address.c transport/delay_queue.c transport/enet.c transport/lag_proxy.c
  transport/memory.c transport/net_conditions.c transport/transport.c)
list(TRANSFORM wire_sources PREPEND "${root}/proto/")

# Carom's own programs and the tests link these parts directly, so that they can be instrumented.
add_library(carom-net-parts STATIC
  desync_report.c simulation.c sync_test.c ../base/hash.c netcode.pb.c ${wire_sources}
  client/client.c client/connect.c client/connection.c client/context.c client/desync.c
  client/event_tracker.c client/input_history.c client/rollback.c client/session.c
  client/snapshot_receiver.c client/stream.c client/time_sync.c client/view.c
  server/admission.c server/authority.c server/connection.c server/disconnect.c server/handshake.c
  server/input_queue.c server/join.c server/member.c server/net_stats.c server/receive.c
  server/room.c server/server.c server/slots.c server/snapshot_sender.c server/stream.c
  server/tick.c)
set_target_properties(carom-net-parts PROPERTIES
  C_STANDARD 17 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(carom-net-parts PRIVATE _DEFAULT_SOURCE)
target_compile_options(carom-net-parts PRIVATE -fno-semantic-interposition)
target_include_directories(carom-net-parts PUBLIC include PRIVATE .. "${root}")
target_include_directories(carom-net-parts SYSTEM
  PUBLIC "${CMAKE_CURRENT_BINARY_DIR}" PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(carom-net-parts
  PRIVATE nanopb::protobuf-nanopb-static PkgConfig::enet PkgConfig::sodium PkgConfig::zstd)

if(CAROM_INSTRUMENT)
  return()
endif()

# What is installed is one object in which only the names net_* are global, so that nothing in it
# can clash with a program's own names, or with its own copy of nanopb.
add_custom_command(
  OUTPUT carom-net.o
  COMMAND "${CMAKE_LINKER}" -r -o carom-net.o --whole-archive $<TARGET_FILE:carom-net-parts>
          --no-whole-archive $<TARGET_FILE:nanopb::protobuf-nanopb-static>
  COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=net_* carom-net.o
  DEPENDS carom-net-parts
  VERBATIM)
add_custom_target(carom-net-object DEPENDS carom-net.o)

add_library(carom-net SHARED carom-net.o)
add_library(carom-net-static STATIC carom-net.o)
foreach(library carom-net carom-net-static)
  add_dependencies(${library} carom-net-object)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME carom-net)
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${library}
    PRIVATE ${enet_LINK_LIBRARIES} ${sodium_LINK_LIBRARIES} ${zstd_LINK_LIBRARIES})
endforeach()
set_target_properties(carom-net PROPERTIES
  EXPORT_NAME net VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(carom-net-static PROPERTIES EXPORT_NAME net-static)
target_link_options(carom-net PRIVATE LINKER:--no-undefined)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME net)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/carom-net")
install(TARGETS carom-net carom-net-static EXPORT carom-net)
install(FILES include/carom/net.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/carom")
install(EXPORT carom-net NAMESPACE carom:: FILE carom-net-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(carom-net-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/carom-net-config-version.cmake" DESTINATION "${package_dir}")

# Relative to the file itself, so that the installed tree can be moved.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(carom-net.pc.in carom-net.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/carom-net.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
