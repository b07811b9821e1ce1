add_executable(golden golden.c)
target_link_libraries(golden PRIVATE scenes carom-tables)
add_test(NAME golden
  COMMAND sh -c "\"$0\" | diff \"$1\" -" "$<TARGET_FILE:golden>" "${CMAKE_CURRENT_SOURCE_DIR}/golden.txt")
