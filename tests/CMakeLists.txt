find_package(GTest REQUIRED)
find_path(RAPIDCHECK_INCLUDE_DIR rapidcheck.h REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(test_support SYSTEM INTERFACE ${RAPIDCHECK_INCLUDE_DIR})
target_link_libraries(test_support INTERFACE GTest::gtest_main GTest::gmock ${RAPIDCHECK_LIBRARY}
                      nlohmann_json::nlohmann_json demoscope_platform)
target_compile_definitions(test_support INTERFACE DEMOSCOPE_ROOT="${PROJECT_SOURCE_DIR}")

demoscope_precompile(test_headers <gmock/gmock.h> <gtest/gtest.h> <rapidcheck/gtest.h>
                     <nlohmann/json.hpp>)
target_link_libraries(test_headers PUBLIC test_support)
# The time a test file takes to compile matters more than the time it takes to run.
target_compile_options(test_headers PUBLIC -O0)

# Builds the GoogleTest files of one folder as `test_<name>`.
function(demoscope_test_program name)
  add_executable(test_${name})
  demoscope_sources(test_${name} . HEADERS test_headers)
  target_link_libraries(test_${name} PRIVATE ${ARGN})
endfunction()

# The same, with a CTest test `<name>.Suite.Case` for each case.
function(demoscope_tests name)
  demoscope_test_program(${name} ${ARGN})
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 300)
endfunction()

# Builds `program` before `test`, and tells it the path in `macro`.
function(demoscope_runs test program macro)
  add_dependencies(${test} ${program})
  target_compile_definitions(${test} PRIVATE ${macro}="$<TARGET_FILE:${program}>")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
# These drive the program from a POSIX shell or under X11. .ci/wine aims Linux's own at demoscope.exe.
if(WIN32)
  list(FILTER suites EXCLUDE REGEX "/tests/(bench|cli|fuzz|page|ui)/")
endif()
option(DEMOSCOPE_BENCHMARKS "Build the benchmarks with the tests" ON)
if(NOT DEMOSCOPE_BENCHMARKS)
  list(FILTER suites EXCLUDE REGEX "/tests/bench/")
endif()
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
