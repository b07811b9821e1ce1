add_library(carom-game STATIC
  arena.c ball.c duel.c element.c fields.c flipper.c golden.c hash.c hits.c lamp.c machine.c match.c
  mode.c paddle.c pinball.c pong.c table.c table_codec.c view.c world.c)
target_include_directories(carom-game PUBLIC ..)
target_include_directories(carom-game SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(carom-game PUBLIC carom-physics)
