# What a browser does on the wire, in C: for tests under the sanitizers, and for crowds.
add_library(browser-standin STATIC standin.c standin_webrtc.c standin_websocket.c stun_request.c)
target_include_directories(browser-standin PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(browser-standin PUBLIC carom-net-web-parts carom-base PkgConfig::sodium)

# carom-bot, on that stand-in instead of on ENet.
add_executable(carom-web-bot standin_route.c ../../client/bot/bot.c ../../client/bot/main.c
  ../../client/bot/playlist.c)
target_link_libraries(carom-web-bot PRIVATE browser-standin carom-profile)

add_executable(gateway-tests gateway_test.c headers_test.c pipe_test.c stun_test.c webrtc_test.c)
target_link_libraries(gateway-tests PRIVATE browser-standin PkgConfig::criterion)
add_test(NAME gateway COMMAND gateway-tests)

# Only for the linters.
add_library(gateway-installed OBJECT EXCLUDE_FROM_ALL installed.c)
target_link_libraries(gateway-installed PRIVATE carom-net-parts)
