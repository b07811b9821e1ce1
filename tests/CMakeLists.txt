add_subdirectory(unit)
add_subdirectory(sim)
add_subdirectory(e2e)
