set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# Asserts guard against our own bugs, and stay in a release.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# An assert names its file from the top of the source, wherever that was.
set(CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE} \"-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=\"")

set(c_warnings
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wdouble-promotion
  -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wno-missing-field-initializers -Werror)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${c_warnings}>")

if(CAROM_INSTRUMENT)
  separate_arguments(instruments UNIX_COMMAND "${CAROM_INSTRUMENT}")
  add_compile_options(${instruments} -fno-omit-frame-pointer)
  add_compile_definitions(IS_INSTRUMENTED)
  add_link_options(${instruments})
endif()
