add_library(carom-lobby STATIC
  activity.c audit.c broadcast.c chat.c checkpoint.c forfeit_waiver.c guest_list.c inquiries.c
  join.c listing.c match_flow.c matchmaking.c moderation.c names.c pause.c policy.c prefetch.c
  quick_match.c reservation.c restart.c results.c room.c room_commands.c room_recorder.c rooms.c
  sanctions.c scoresheet.c seating.c server.c stored_lobby.c ticket.c vote_out.c)
target_link_libraries(carom-lobby PUBLIC carom-replay carom-tables)
