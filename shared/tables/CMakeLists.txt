# A mode's first table is its default.
set(tables
  classic.json starlight.json orchard.json ridge.json octagon.json
  harbor.json heist.json comet.json gauntlet.json flyover.json whirlpool.json)

add_library(carom-table-compiler OBJECT
  compile.c draft.c node.c part_kinds.c parts.c paths.c rules_reader.c)
target_link_libraries(carom-table-compiler PUBLIC carom-game carom-base PkgConfig::jansson)

# The build runs it, so a build for the page borrows the native one.
if(EMSCRIPTEN)
  add_executable(embed-tables IMPORTED)
  set_target_properties(embed-tables PROPERTIES IMPORTED_LOCATION "${CAROM_EMBED_TABLES}")
else()
  add_executable(embed-tables embed_main.c)
  target_link_libraries(embed-tables PRIVATE carom-table-compiler)
  set_target_properties(embed-tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endif()

add_custom_command(
  OUTPUT builtin.c
  COMMAND embed-tables "${CMAKE_CURRENT_BINARY_DIR}/builtin.c" ${tables}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS embed-tables ${tables}
  VERBATIM)

add_library(carom-tables STATIC catalog.c builtin.c picture.c survey.c)
target_link_libraries(carom-tables PUBLIC carom-table-compiler)
