add_library(carom-fleet STATIC
  bookings.c census.c directory.c envelope.c fleet_moderation.c fleet_orders.c fleet_quick_match.c
  front.c message_list.c outbox.c placement.c report.c upgrade.c)
target_link_libraries(carom-fleet PUBLIC carom-lobby)
