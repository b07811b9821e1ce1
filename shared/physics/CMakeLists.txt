find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(carom-physics STATIC
  body.c check.c compare.c contact.c eject.c geometry.c grid.c hash.c impact.c island.c numeric.c
  obstacle.c pairs.c rest.c scenery.c sensor.c snapshot.c solver.c step.c sweep.c world.c)
target_include_directories(carom-physics PUBLIC include)
target_include_directories(carom-physics SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(carom-physics PUBLIC m)

# Fused multiply-adds round differently, and so does the x87. Callers inherit these flags.
set(deterministic_flags -ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
  list(APPEND deterministic_flags -msse2 -mfpmath=sse)
endif()
target_compile_options(carom-physics PUBLIC ${deterministic_flags} PRIVATE -fno-math-errno)
