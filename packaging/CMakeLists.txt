# What `cmake --install` puts where, in the components game, server, physics and net, and their packages.
include(GNUInstallDirs)
find_program(HELP2MAN help2man)

# From the program's --help, so that an option is described in one place.
function(install_program program section component summary)
  install(TARGETS ${program} COMPONENT ${component})
  if(NOT HELP2MAN OR CMAKE_CROSSCOMPILING)
    message(STATUS "Without help2man there is no man page for ${program}")
    return()
  endif()
  set(page "${program}.${section}")
  add_custom_command(
    OUTPUT ${page}.gz
    COMMAND "${HELP2MAN}" --no-info --section ${section} --name "${summary}" --manual Carom
            --include "${CMAKE_CURRENT_SOURCE_DIR}/${program}.h2m" --output ${page}
            "$<TARGET_FILE:${program}>"
    COMMAND gzip -9 --no-name --force ${page}
    DEPENDS ${program} ${program}.h2m
    VERBATIM)
  add_custom_target(${program}-man ALL DEPENDS ${page}.gz)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${page}.gz"
    DESTINATION "${CMAKE_INSTALL_MANDIR}/man${section}" COMPONENT ${component})
endfunction()

# For what is compiled in. It is not needed to build, but nothing is installed without it.
function(install_licence variable name folder component)
  if(${variable})
    install(FILES "${${variable}}" DESTINATION "${folder}" RENAME ${name} COMPONENT ${component})
  else()
    install(CODE "message(FATAL_ERROR \"Set ${variable} to the file for ${name}\")"
      COMPONENT ${component})
  endif()
endfunction()

find_file(CAROM_XXHASH_LICENSE NAMES copyright LICENSE NO_DEFAULT_PATH
  PATHS /usr/share/doc/libxxhash-dev /usr/share/licenses/xxhash DOC "xxHash's licence")
find_file(CAROM_NANOPB_LICENSE NAMES copyright LICENSE.txt NO_DEFAULT_PATH
  PATHS /usr/share/doc/libnanopb-dev /usr/share/licenses/nanopb DOC "nanopb's licence")

add_custom_command(
  OUTPUT changelog.gz
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/changelog" changelog
  COMMAND gzip -9 --no-name --force changelog
  DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/changelog"
  VERBATIM)
add_custom_target(changelog-gz ALL DEPENDS changelog.gz)

function(install_docs package component)
  set(folder "${CMAKE_INSTALL_DATADIR}/doc/${package}")
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  install(FILES ${ARGN} "${CMAKE_CURRENT_BINARY_DIR}/changelog.gz" DESTINATION "${folder}"
    COMPONENT ${component})
  install(FILES ../LICENSE DESTINATION "${folder}" RENAME copyright COMPONENT ${component})
  install_licence(CAROM_XXHASH_LICENSE LICENSE.xxHash "${folder}" ${component})
endfunction()

# The page is installed if ./run web has built it.
function(install_page package component)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/web" DESTINATION "${CMAKE_INSTALL_DATADIR}/${package}"
    OPTIONAL COMPONENT ${component})
endfunction()

install_docs(libcarom-physics-dev physics docs/physics.md shared/physics/example/bounce.c)
install_docs(libcarom-net-dev net
  docs/net-library.md docs/net-tutorial.md docs/protocol.md docs/security.md proto/netcode.options
  proto/netcode.proto)
set(net_docs "${CMAKE_INSTALL_DATADIR}/doc/libcarom-net-dev")
install(DIRECTORY ../shared/netcode/example DESTINATION "${net_docs}" COMPONENT net)
install_licence(CAROM_NANOPB_LICENSE LICENSE.nanopb "${net_docs}" net)

install_program(carom-server 6 server "host online Pong and pinball")
install_program(carom-bot 6 server "play Carom with no window, to test a server")
install(FILES carom-server.service DESTINATION lib/systemd/system COMPONENT server)
install_page(carom-server server)
install_docs(carom-server server
  docs/browsers.md docs/command-line.md docs/fleet.md docs/formats.md docs/hosting.md
  docs/moderation.md docs/rooms.md docs/security.md docs/server.md docs/tables.md)

if(CAROM_CLIENT)
  install_program(carom 6 game "online Pong and pinball that feels local")
  # Debian looks for a game in games/, which is not on every PATH.
  file(CREATE_LINK "../${CMAKE_INSTALL_BINDIR}/carom" "${CMAKE_CURRENT_BINARY_DIR}/carom" SYMBOLIC)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/carom" DESTINATION games COMPONENT game)
  install(FILES carom.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT game)
  install(FILES carom.svg
    DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT game)
  install_page(carom game)
  install_docs(carom game
    docs/browsers.md docs/command-line.md docs/modes.md docs/rooms.md docs/running.md
    docs/tables.md shared/tables/table.schema.json)
  find_file(CAROM_FONT_LICENSE NAMES copyright LICENSE.txt NO_DEFAULT_PATH
    PATHS /usr/share/doc/fonts-inter /usr/share/licenses/inter-font
          /usr/share/licenses/rsms-inter-fonts
    DOC "The licence of CAROM_FONT")
  install_licence(CAROM_FONT_LICENSE LICENSE.Inter "${CMAKE_INSTALL_DATADIR}/doc/carom" game)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/dist")
set(CPACK_PACKAGE_FILE_NAME "carom-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
# Debian requires an address. The project has none, so whoever publishes packages gives theirs.
set(CPACK_PACKAGE_CONTACT "The Carom authors <carom@example.org>"
  CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "online Pong and pinball that feels local on a bad connection")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_GAME_PACKAGE_NAME carom)
set(CPACK_DEBIAN_GAME_DESCRIPTION "The game: five modes, against bots, side by side or online.")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS "libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME carom-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION net)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, and a bot to test it with.")
set(CPACK_DEBIAN_PHYSICS_PACKAGE_NAME libcarom-physics-dev)
set(CPACK_DEBIAN_PHYSICS_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PHYSICS_DESCRIPTION "Its deterministic 2D physics engine, as a static library.")
set(CPACK_DEBIAN_NET_PACKAGE_NAME libcarom-net-dev)
set(CPACK_DEBIAN_NET_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_NET_PACKAGE_DEPENDS "libenet-dev, libsodium-dev, libzstd-dev")
set(CPACK_DEBIAN_NET_PACKAGE_SUGGESTS # to link carom-net-web statically
  "libssl-dev, libusrsctp-dev, libwslay-dev, libevent-dev, zlib1g-dev")
set(CPACK_DEBIAN_NET_DESCRIPTION "Its rollback netcode for any game, as shared and static libraries.")
set(CPACK_DEBIAN_NET_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/triggers")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
