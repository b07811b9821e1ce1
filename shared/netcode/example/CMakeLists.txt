cmake_minimum_required(VERSION 3.21)
project(snakes LANGUAGES C)

find_package(carom-net 1.0 REQUIRED)
find_package(SDL2 REQUIRED)
add_executable(snakes client.c main.c rules.c selftest.c)
target_link_libraries(snakes PRIVATE carom::net SDL2::SDL2)
