add_executable(mode-tests
  balance_test.c depth_test.c feel_test.c missions_test.c race_test.c rules_test.c)
target_link_libraries(mode-tests PRIVATE carom-tables PkgConfig::criterion)
target_include_directories(mode-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(mode-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The long series of matches measure the tables, and gain nothing from a sanitizer.
if(CAROM_INSTRUMENT)
  add_test(NAME modes COMMAND mode-tests --filter "!(depth|balance)/*")
else()
  add_test(NAME modes COMMAND mode-tests)
endif()
