add_executable(mode-tests balance_test.c rules_test.c feel_test.c)
target_link_libraries(mode-tests PRIVATE carom-tables PkgConfig::criterion)
target_include_directories(mode-tests PRIVATE "${PROJECT_SOURCE_DIR}")
add_test(NAME modes COMMAND mode-tests)
