add_executable(fleet-tests fleet_sim.c placement_test.c recovery_test.c report_test.c ticket_test.c)
target_link_libraries(fleet-tests PRIVATE carom-fleet carom-online PkgConfig::criterion)
add_test(NAME fleet COMMAND fleet-tests)
