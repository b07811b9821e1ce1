# The page's C. Without Emscripten it is only compiled, for the warnings and the linters.
set(sources font.c main.c network.c phone_keyboard.c platform.c score_store.c)
if(NOT EMSCRIPTEN)
  add_library(carom-web OBJECT EXCLUDE_FROM_ALL ${sources} ../../proto/transport/browser/browser.c)
  target_link_libraries(carom-web PRIVATE carom-app)
  return()
endif()

set(exports main web_draw web_note_fullscreen web_open_replay web_paste web_show_error web_update)
list(TRANSFORM exports PREPEND _)
list(JOIN exports "," exports)

add_executable(carom ${sources})
target_link_libraries(carom PRIVATE carom-app)
target_link_options(carom PRIVATE
  "SHELL:--js-library \"${CMAKE_CURRENT_SOURCE_DIR}/imports.js\""
  -sMODULARIZE -sENVIRONMENT=web -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
  -sFORCE_FILESYSTEM -sUSE_SDL=0 -sEXPORTED_FUNCTIONS=${exports}
  -sEXPORTED_RUNTIME_METHODS=callMain,ccall,FS)
set_target_properties(carom PROPERTIES LINK_DEPENDS
  "${CMAKE_CURRENT_SOURCE_DIR}/imports.js;${PROJECT_SOURCE_DIR}/proto/transport/browser/imports.js")
