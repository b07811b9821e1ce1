# The page's libraries, built by Emscripten from the source packages that
# scripts/build-web-libraries.sh has unpacked in SOURCES. Their own builds would probe for minutes.
cmake_minimum_required(VERSION 3.21)
project(carom-web-libraries LANGUAGES C)

set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG -w \"-ffile-prefix-map=${SOURCES}/=\"")

# library(NAME PATTERN...): an archive of the files that match, in the package's folder.
function(library name)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${name}/")
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  install(TARGETS ${name})
endfunction()

set(sdl_folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file haptic
  hidapi joystick joystick/emscripten loadso/dlopen render render/opengles2 sensor sensor/dummy stdlib thread
  thread/generic timer timer/unix video video/emscripten)
list(TRANSFORM sdl_folders REPLACE "(.+)" "src/\\1/*.c")
library(libsdl2 ${sdl_folders})
target_include_directories(libsdl2 PRIVATE "${SOURCES}/libsdl2/include")
target_compile_definitions(libsdl2 PRIVATE SDL_LEAN_AND_MEAN=1)
install(DIRECTORY "${SOURCES}/libsdl2/include/" TYPE INCLUDE FILES_MATCHING PATTERN "*.h")

set(sodium "${SOURCES}/libsodium/src/libsodium")
library(libsodium src/libsodium/*/*.c src/libsodium/*/*/*.c src/libsodium/*/*/*/*.c)
target_include_directories(libsodium PRIVATE "${sodium}/include/sodium" "${SOURCES}/libsodium/builds/msvc")
target_compile_definitions(libsodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_WEAK_SYMBOLS)
install(DIRECTORY "${sodium}/include/" TYPE INCLUDE FILES_MATCHING PATTERN "*.h")
install(FILES "${SOURCES}/libsodium/builds/msvc/version.h" DESTINATION include/sodium)

library(zstd lib/*/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_LIB_MINIFY ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS
  HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
install(FILES "${SOURCES}/zstd/lib/zstd.h" "${SOURCES}/zstd/lib/zstd_errors.h" TYPE INCLUDE)

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 0)
set(json_have_sync_builtins 0)
configure_file("${SOURCES}/jansson/src/jansson_config.h.in" jansson_config.h @ONLY)
file(TOUCH "${PROJECT_BINARY_DIR}/jansson_private_config.h")
library(jansson src/*.c)
target_include_directories(jansson PRIVATE "${SOURCES}/jansson/src" "${PROJECT_BINARY_DIR}")
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H)
install(FILES "${SOURCES}/jansson/src/jansson.h" "${PROJECT_BINARY_DIR}/jansson_config.h" TYPE INCLUDE)

library(nanopb pb_*.c)
install(DIRECTORY "${SOURCES}/nanopb/" TYPE INCLUDE FILES_MATCHING REGEX "/nanopb/pb[a-z_]*\\.h$")

library(utf8proc utf8proc.c)
install(FILES "${SOURCES}/utf8proc/utf8proc.h" TYPE INCLUDE)
