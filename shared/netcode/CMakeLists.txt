# Also a project of its own: cmake -S shared/netcode needs ENet, libsodium, zstd, nanopb and xxHash's
# header, and nothing of Carom's game. CAROM_NET_WEB adds OpenSSL, usrsctp, wslay, libevent and zlib.
cmake_minimum_required(VERSION 3.21)
project(carom-net VERSION 1.1.0 LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

option(CAROM_NET_WEB "Also build carom-net-web, the server's transports for browsers" ON)

# For WebAssembly, the project above this one defines these targets.
if(NOT EMSCRIPTEN)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
  pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
  pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
  find_package(nanopb CONFIG REQUIRED)
endif()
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
  compress.c hello.c input_codec.c query.c tick_packet.c
  common/allocator.c common/clock.c common/congestion.c common/failure.c common/game_spec.c
  common/input_ring.c
  secure/cookie.c secure/keys.c secure/noise.c secure/secure_channel.c
  transport/address.c transport/delay_queue.c transport/memory.c transport/memory_network.c
  transport/net_conditions.c transport/transport.c)
if(EMSCRIPTEN)
  list(APPEND wire_sources transport/pipe.c transport/browser/browser.c)
else()
  list(APPEND wire_sources transport/enet.c transport/enet_intercept.c transport/enet_sweep.c
    transport/lag_proxy.c)
endif()
list(TRANSFORM wire_sources PREPEND "${root}/proto/")

# Carom's own programs and the tests link these parts directly, so that they can be instrumented.
add_library(carom-net-parts STATIC
  desync_report.c simulation.c sync_test.c ../base/hash.c netcode.pb.c ${wire_sources}
  client/client.c client/connect.c client/connection.c client/context.c client/desync.c
  client/event_tracker.c client/input_history.c client/rollback.c client/session.c
  client/snapshot_receiver.c client/stream.c client/time_sync.c client/view.c
  server/admission.c server/authority.c server/connection.c server/disconnect.c server/handshake.c
  server/input_queue.c server/join.c server/member.c server/net_stats.c server/pending_handshakes.c
  server/prefetch.c server/receive.c server/room.c server/server.c server/slots.c
  server/snapshot_sender.c server/stream.c server/tick.c)
target_include_directories(carom-net-parts SYSTEM
  PUBLIC "${CMAKE_CURRENT_BINARY_DIR}" PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(carom-net-parts PRIVATE nanopb::protobuf-nanopb-static PkgConfig::sodium PkgConfig::zstd)
set(parts carom-net-parts)

if(EMSCRIPTEN)
  target_link_options(carom-net-parts
    INTERFACE "SHELL:--js-library \"${root}/proto/transport/browser/imports.js\"")
else()
  target_link_libraries(carom-net-parts PRIVATE PkgConfig::enet)
endif()

if(CAROM_NET_WEB AND NOT EMSCRIPTEN)
  pkg_check_modules(gateway REQUIRED IMPORTED_TARGET libevent>=2.1 openssl>=3 usrsctp>=0.9.5 zlib)
  find_library(WSLAY_LIBRARY wslay REQUIRED)
  find_package(Threads REQUIRED)
  set(web_sources
    association.c bridge.c certificate.c dtls.c gateway.c headers.c http.c mailbox.c routes.c
    shared_text.c
    rtc_connection.c sockets.c stun.c webrtc.c websocket.c ../pipe.c)
  list(TRANSFORM web_sources PREPEND "${root}/proto/transport/web/")
  add_library(carom-net-web-parts STATIC ${web_sources})
  target_compile_definitions(carom-net-web-parts PRIVATE _GNU_SOURCE)
  target_link_libraries(carom-net-web-parts
    PUBLIC carom-net-parts
    PRIVATE PkgConfig::gateway PkgConfig::sodium "${WSLAY_LIBRARY}" Threads::Threads)
  list(APPEND parts carom-net-web-parts)
endif()

foreach(part IN LISTS parts)
  set_target_properties(${part} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
  target_compile_definitions(${part} PRIVATE _DEFAULT_SOURCE)
  target_include_directories(${part} PUBLIC include PRIVATE .. "${root}")
  if(NOT EMSCRIPTEN)
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${part} PRIVATE -fno-semantic-interposition)
  endif()
endforeach()

if(NOT CAROM_INSTRUMENT AND NOT EMSCRIPTEN)
  include(install.cmake)
endif()
