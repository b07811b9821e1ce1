add_custom_command(
  OUTPUT font.c
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CAROM_FONT}" -DOUTPUT=font.c -DNAME=embedded_font
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
  DEPENDS "${CAROM_FONT}" "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
  VERBATIM)

add_executable(carom
  afterglow.c arguments.c camera.c canvas.c controls.c embedded.c field.c game.c hud.c link_badge.c
  main.c parts.c scoreboard.c screen.c timeline_bar.c type.c viewer.c window.c font.c)
target_link_libraries(carom PRIVATE carom-client-setup carom-store PkgConfig::sdl)
