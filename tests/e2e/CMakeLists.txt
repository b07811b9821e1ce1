add_executable(carom-pest pest.c)
target_link_libraries(carom-pest PRIVATE carom-online net-test-support)

add_executable(carom-crowd crowd.c)
target_link_libraries(carom-crowd PRIVATE carom-online)

set(suites admin agones command_line fleet fleet_faults limits moderation monitoring network
  online operating refusals rooms storage tables tournament web)
if(CAROM_CLIENT)
  list(APPEND suites evening fleet_window own_tables releases screens window)
endif()
if(CAROM_CLIENT AND NOT CAROM_INSTRUMENT)
  list(APPEND suites packages)
endif()

foreach(suite IN LISTS suites)
  add_test(NAME e2e-${suite}
    COMMAND Python3::Interpreter -B -m unittest --verbose test_${suite}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(e2e-${suite} PROPERTIES
    ENVIRONMENT "CAROM_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};CAROM_INSTRUMENT=${CAROM_INSTRUMENT}")
endforeach()

# For ThreadSanitizer, under which Criterion does not start.
foreach(suite IN ITEMS admin agones evening fleet monitoring operating rooms screens web)
  if(suite IN_LIST suites)
    set_tests_properties(e2e-${suite} PROPERTIES LABELS threads)
  endif()
endforeach()
