add_library(carom-hosting STATIC nat_pmp.c page.c port_map.c upnp.c web_host.c)
target_link_libraries(carom-hosting
  PUBLIC carom-lobby carom-net-web-parts
  PRIVATE PkgConfig::miniupnpc "${NATPMP_LIBRARY}" Threads::Threads)
