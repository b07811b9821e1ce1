add_executable(app-tests chat_test.c guest_test.c settings_test.c sound_test.c touch_test.c)
target_link_libraries(app-tests PRIVATE carom-app sim PkgConfig::criterion)
target_compile_definitions(app-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" _XOPEN_SOURCE=700)
add_test(NAME app COMMAND app-tests)

# Older versions of SDL have no virtual gamepad that rumbles.
if(sdl_sdl2_VERSION VERSION_GREATER_EQUAL 2.24)
  target_sources(app-tests PRIVATE device_test.c screens_test.c tap_test.c)
endif()
