add_library(carom-hosting STATIC
  enet_pool.c nat_pmp.c page.c port_map.c reply_source.c udp_batch.c upnp.c web_host.c)
set_source_files_properties(reply_source.c udp_batch.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_link_libraries(carom-hosting
  PUBLIC carom-lobby carom-net-web-parts
  PRIVATE PkgConfig::miniupnpc "${NATPMP_LIBRARY}" Threads::Threads)

# udp_batch.c replaces two of ENet's functions. A shared ENet that was linked with
# -Bsymbolic-functions, as Ubuntu's libraries are, goes on calling its own.
list(GET enet_LINK_LIBRARIES 0 shared_enet)
execute_process(COMMAND "${CMAKE_OBJDUMP}" --dynamic-reloc "${shared_enet}"
  OUTPUT_VARIABLE relocations ERROR_QUIET)
string(FIND "${relocations}" enet_socket_send replaceable_at)
if(replaceable_at EQUAL -1)
  message(WARNING "With this ENet, a server that has several addresses needs --bind")
endif()
