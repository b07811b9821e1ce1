# For Emscripten: the same targets as Dependencies.cmake gives, from the folder CAROM_WEB_LIBRARIES
# that scripts/build-web-libraries.sh has filled.
function(import_library target archive)
  add_library(${target} STATIC IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${CAROM_WEB_LIBRARIES}/lib/lib${archive}.a"
    INTERFACE_INCLUDE_DIRECTORIES "${CAROM_WEB_LIBRARIES}/include")
endfunction()

import_library(PkgConfig::jansson jansson)
import_library(PkgConfig::sdl libsdl2)
import_library(PkgConfig::sodium libsodium)
import_library(PkgConfig::utf8proc utf8proc)
import_library(PkgConfig::zstd zstd)
import_library(nanopb::protobuf-nanopb-static nanopb)
add_library(Threads::Threads INTERFACE IMPORTED)
set(XXHASH_INCLUDE_DIR "${CAROM_WEB_LIBRARIES}/include" CACHE PATH "" FORCE)
find_program(PROTOC protoc REQUIRED)
