# Also a project of its own: cmake -S shared/physics needs only xxHash's header.
cmake_minimum_required(VERSION 3.21)
project(carom-physics VERSION 1.1.0 LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# As one unit a step's phases inline into each other. Linters need each file's own command.
option(CAROM_PHYSICS_UNITY "Compile the engine as one unit, which runs faster" ON)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_library(carom-physics STATIC
  body.c broad_phase.c check.c compare.c contact.c eject.c geometry.c grid.c hash.c impact.c island.c numeric.c
  obstacle.c pairs.c rest.c scenery.c sensor.c snapshot.c solver.c step.c sweep.c world.c)
set_target_properties(carom-physics PROPERTIES
  C_STANDARD 17 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON EXPORT_NAME physics
  UNITY_BUILD ${CAROM_PHYSICS_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(carom-physics PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_include_directories(carom-physics SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(carom-physics PUBLIC m)

# Fused multiply-adds round differently, and so does the x87. Callers inherit these flags.
set(deterministic_flags -ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT EMSCRIPTEN)
  list(APPEND deterministic_flags -msse2 -mfpmath=sse)
endif()
target_compile_options(carom-physics
  PUBLIC ${deterministic_flags}
  PRIVATE -fno-math-errno "$<$<CONFIG:Release>:-O3>")
if(NOT EMSCRIPTEN)
  target_compile_options(carom-physics PRIVATE -fno-semantic-interposition)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME physics)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/carom-physics")
install(TARGETS carom-physics EXPORT carom-physics)
install(FILES include/carom/physics.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/carom")
install(EXPORT carom-physics NAMESPACE carom:: FILE carom-physics-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(carom-physics-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/carom-physics-config-version.cmake" DESTINATION "${package_dir}")

# Relative to the file itself, so that the installed tree can be moved.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN deterministic_flags " " pc_flags)
configure_file(carom-physics.pc.in carom-physics.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/carom-physics.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
