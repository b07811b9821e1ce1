# Everything comes from the system. ./run knows the Debian and Ubuntu packages.
find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(libevent REQUIRED IMPORTED_TARGET libevent>=2.1)
pkg_check_modules(https REQUIRED IMPORTED_TARGET libevent_openssl openssl>=3)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.31)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
find_library(NATPMP_LIBRARY natpmp REQUIRED)
find_package(Threads REQUIRED)
find_package(nanopb CONFIG REQUIRED)
find_program(PROTOC protoc REQUIRED)

if(CAROM_CLIENT)
  pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18)
  pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
  find_file(CAROM_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts
    DOC "The typeface to embed in the game")
endif()

if(CAROM_TESTS)
  pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
endif()
