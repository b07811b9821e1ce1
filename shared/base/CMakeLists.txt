# hash.c is compiled into the netcode library, which needs it too.
add_library(carom-base STATIC
  clock.c config_file.c duration.c encoding.c files.c log.c lookalike.c options.c stop.c text.c variables.c)
target_include_directories(carom-base PUBLIC ..)
target_compile_definitions(carom-base PUBLIC _DEFAULT_SOURCE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom-base PRIVATE carom-net-parts PkgConfig::jansson PkgConfig::utf8proc Threads::Threads)
