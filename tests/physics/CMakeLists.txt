add_executable(physics-tests
  body_test.c error_test.c event_test.c property_test.c rest_test.c shape_test.c snapshot_test.c
  speed_test.c work_test.c)
target_link_libraries(physics-tests PRIVATE scenes PkgConfig::criterion)
add_test(NAME physics COMMAND physics-tests)

if(NOT CAROM_INSTRUMENT)
  add_test(NAME physics-install
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-physics-install.sh" "${CMAKE_CURRENT_BINARY_DIR}/install")
endif()

add_executable(bounce "${PROJECT_SOURCE_DIR}/shared/physics/example/bounce.c")
target_link_libraries(bounce PRIVATE carom-physics)
add_test(NAME physics-example COMMAND bounce)
