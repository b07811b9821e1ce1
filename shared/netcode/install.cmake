# The libraries as they are installed, with their headers and their files for CMake and pkg-config.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME net)

# Relative to the .pc file itself, so that the installed tree can be moved.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

# Makes carom::NAME and carom::NAME-static from one object, in which only the names that match
# EXPORTS are global. So nothing in it can clash with a program's own names, or with its own copy of
# nanopb. The object has all of carom-NAME-parts, and what that needs of the archives in USES.
function(install_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "EXPORTS;HEADER" "USES;LINKS")
  set(target carom-${name})
  add_custom_command(
    OUTPUT ${target}.o
    COMMAND "${CMAKE_LINKER}" -r -o ${target}.o --whole-archive $<TARGET_FILE:${target}-parts>
            --no-whole-archive ${library_USES}
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=${library_EXPORTS} ${target}.o
    DEPENDS ${target}-parts carom-net-parts
    VERBATIM)
  add_custom_target(${target}-object DEPENDS ${target}.o)

  add_library(${target} SHARED ${target}.o)
  add_library(${target}-static STATIC ${target}.o)
  foreach(library ${target} ${target}-static)
    add_dependencies(${library} ${target}-object)
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME ${target})
    target_include_directories(${library} INTERFACE
      "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
      "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    target_link_libraries(${library} PRIVATE ${library_LINKS})
  endforeach()
  # Raise SOVERSION whenever a struct of the public headers grows.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH "$ORIGIN"
    VERSION ${PROJECT_VERSION} SOVERSION 1)
  set_target_properties(${target}-static PROPERTIES EXPORT_NAME ${name}-static)
  target_link_options(${target} PRIVATE LINKER:--no-undefined)

  install(TARGETS ${target} ${target}-static EXPORT carom-net)
  install(FILES include/carom/${library_HEADER} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/carom")
  configure_file(${target}.pc.in ${target}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${target}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

install_library(net EXPORTS net_* HEADER net.h
  USES $<TARGET_FILE:nanopb::protobuf-nanopb-static>
  LINKS ${enet_LINK_LIBRARIES} ${sodium_LINK_LIBRARIES} ${zstd_LINK_LIBRARIES})

if(CAROM_NET_WEB)
  # Its own copies of the helpers that carom-net does not export.
  add_library(carom-net-helpers STATIC EXCLUDE_FROM_ALL
    "${root}/proto/common/allocator.c" "${root}/proto/common/failure.c" "${root}/proto/secure/cookie.c")
  set_target_properties(carom-net-helpers PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(carom-net-helpers PRIVATE include .. "${root}")
  target_link_libraries(carom-net-helpers PRIVATE PkgConfig::sodium)
  install_library(net-web EXPORTS net_web_* HEADER net_web.h
    USES $<TARGET_FILE:carom-net-helpers>
    LINKS ${gateway_LINK_LIBRARIES} ${sodium_LINK_LIBRARIES} "${WSLAY_LIBRARY}")
  add_dependencies(carom-net-web-object carom-net-helpers)
  target_link_libraries(carom-net-web PUBLIC carom-net)
  target_link_libraries(carom-net-web-static PUBLIC carom-net-static)
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/carom-net")
install(EXPORT carom-net NAMESPACE carom:: FILE carom-net-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(carom-net-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/carom-net-config-version.cmake" DESTINATION "${package_dir}")
