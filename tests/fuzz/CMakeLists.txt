# One libFuzzer program a file. Other builds by Clang only compile them, so that they stay correct and
# linted.
option(DEMOSCOPE_FUZZ "Link the fuzzers; needs clang and DEMOSCOPE_SANITIZE=fuzzer-no-link,..." OFF)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

file(GLOB targets CONFIGURE_DEPENDS *.cpp)
foreach(file IN LISTS targets)
  get_filename_component(name ${file} NAME_WE)
  if(DEMOSCOPE_FUZZ)
    add_executable(fuzz_${name} ${file})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${file})
    demoscope_sources(fuzz_${name} HEADERS test_headers)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE demoscope_library demoscope_pico8 demoscope_c64)
endforeach()
