# The whole game except its main function, so that tests and benchmarks can link it too. For the
# page, client/web adds what desktop/ adds here.
add_library(carom-app STATIC
  app.c dispatch.c
  config/arguments.c config/settings.c config/settings_file.c
  draw/awards.c draw/camera.c draw/canvas.c draw/chat_pane.c draw/countdown.c draw/effects.c
  draw/field.c draw/inserts.c draw/keycap.c draw/link_badge.c draw/mission_panel.c draw/net_graph.c
  draw/parts.c draw/qr_code.c draw/score_cards.c draw/score_parts.c draw/scoreboard.c
  draw/seat_icon.c draw/text.c draw/timeline_bar.c draw/tracks.c draw/trails.c
  input/bindings.c input/control_hints.c input/controls.c input/gestures.c input/pads.c
  input/touch_controls.c input/user_event.c
  play/attract.c play/auto_save.c play/game.c play/game_frame.c play/input_log.c play/local_server.c play/connector.c
  screens/board_rows.c screens/boards.c screens/chat.c screens/controls.c screens/identity.c
  screens/invite.c screens/keyboard.c screens/layout.c screens/lobby.c screens/match.c
  screens/match_footer.c screens/member.c screens/menu.c screens/mute.c screens/play.c
  screens/replay_download.c screens/replays.c screens/result.c screens/result_story.c screens/room_words.c screens/rooms.c
  screens/scores.c screens/connector_panel.c screens/settings.c screens/setup.c screens/title.c
  screens/viewer.c
  sound/audio_output.c sound/mixer.c sound/sound_triggers.c sound/synth.c
  state/actions.c state/backdrop.c state/navigation.c state/table_watch.c state/window.c
  status/chat_log.c status/chat_notices.c status/net_history.c
  ui/hint_bar.c ui/text_field.c ui/toast.c ui/ui.c ui/widgets.c)
# SDL.h would bring in every x86 intrinsic, which takes longer to read than most of these files.
target_compile_definitions(carom-app PUBLIC SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(carom-app PUBLIC carom-profile carom-lobby PkgConfig::sdl)
if(EMSCRIPTEN)
  return()
endif()

add_custom_command(
  OUTPUT font_file.c
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CAROM_FONT}" -DOUTPUT=font_file.c -DNAME=embedded_font
          -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
  DEPENDS "${CAROM_FONT}" "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
  VERBATIM)
target_sources(carom-app PRIVATE font_file.c
  desktop/discovery.c desktop/font.c desktop/host_screen.c desktop/hosted_server.c
  desktop/join_screen.c desktop/lan_screen.c desktop/platform.c desktop/qr_encode.c
  desktop/score_store.c)
target_link_libraries(carom-app PUBLIC carom-hosting carom-storage PRIVATE PkgConfig::qrencode)

add_executable(carom desktop/main.c)
target_link_libraries(carom PRIVATE carom-app)
