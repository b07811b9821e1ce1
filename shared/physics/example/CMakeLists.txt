cmake_minimum_required(VERSION 3.21)
project(bounce LANGUAGES C)

find_package(carom-physics 1.0 REQUIRED)
add_executable(bounce bounce.c)
target_link_libraries(bounce PRIVATE carom::physics)
