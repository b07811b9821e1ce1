add_library(carom-game STATIC
  arena.c autopilot.c ball.c carry.c chance.c duel.c element.c fields.c flipper.c golden.c hits.c
  lamp.c match.c missions.c mode_list.c netcode.c paddle.c paddle_autopilot.c pinball.c
  pinball_aim.c pinball_autopilot.c pinball_bot.c pinball_common.c pong.c race.c race_table.c
  rules.c rules_codec.c scoring.c table.c table_codec.c table_load.c track.c turn.c view.c
  viewpoint.c world.c)
target_include_directories(carom-game PUBLIC ..)
target_link_libraries(carom-game PUBLIC carom-base carom-physics carom-net-parts)
