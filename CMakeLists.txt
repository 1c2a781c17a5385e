cmake_minimum_required(VERSION 3.22)
project(demoscope VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Explorer for PICO-8 tweetcarts and C64 character animation")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(DEMOSCOPE_TESTS "Build the tests and benchmarks" OFF)
option(DEMOSCOPE_STRICT "Treat warnings as errors" OFF)
set(DEMOSCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/targets.cmake)

find_package(fmt REQUIRED)
# Without this, fmt 12.2 leaves `fmt::format` out of <fmt/core.h>, the light header of older versions.
target_compile_definitions(fmt::fmt INTERFACE $<$<VERSION_GREATER_EQUAL:${fmt_VERSION},12>:FMT_DEPRECATED_HEAVY_CORE>)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

demoscope_precompile(demoscope_headers)
include(cmake/player.cmake)
add_subdirectory(effects)
add_subdirectory(app)
include(cmake/build_time.cmake)
include(cmake/packaging.cmake)

if(DEMOSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
