add_custom_command(
  OUTPUT font.c
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CAROM_FONT}" -DOUTPUT=font.c -DNAME=embedded_font
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
  DEPENDS "${CAROM_FONT}" "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
  VERBATIM)

# The whole game except main.c, so that tests and benchmarks can link it too.
add_library(carom-app STATIC
  app.c dispatch.c font.c
  config/arguments.c config/settings.c config/settings_file.c
  draw/camera.c draw/canvas.c draw/chat_pane.c draw/countdown.c draw/effects.c draw/field.c
  draw/keycap.c draw/link_badge.c draw/net_graph.c draw/parts.c draw/scoreboard.c draw/seat_icon.c
  draw/text.c draw/timeline_bar.c draw/trails.c
  input/bindings.c input/control_hints.c input/controls.c input/pads.c input/user_event.c
  play/attract.c play/discovery.c play/game.c play/input_log.c play/local_server.c play/lookup.c
  play/server_session.c
  screens/chat.c screens/controls.c screens/host.c screens/invite.c screens/join.c
  screens/keyboard.c screens/lan.c screens/layout.c screens/match.c screens/menu.c screens/mute.c
  screens/play.c screens/replays.c screens/result.c screens/rooms.c screens/scores.c
  screens/session_panel.c screens/settings.c screens/title.c screens/viewer.c
  sound/audio_output.c sound/mixer.c sound/sound_triggers.c sound/synth.c
  state/actions.c state/backdrop.c state/navigation.c state/window.c
  status/chat_log.c status/chat_notices.c status/net_history.c
  ui/text_field.c ui/toast.c ui/ui.c ui/widgets.c)
# SDL.h would bring in every x86 intrinsic, which takes longer to read than most of these files.
target_compile_definitions(carom-app PUBLIC SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(carom-app PUBLIC carom-profile carom-storage PkgConfig::sdl)

add_executable(carom main.c)
target_link_libraries(carom PRIVATE carom-app)
