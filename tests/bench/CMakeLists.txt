find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS *.cpp)
add_executable(demoscope_bench ${benchmarks})
target_include_directories(demoscope_bench PRIVATE ..)
target_link_libraries(demoscope_bench PRIVATE demoscope_window benchmark::benchmark_main
                      ${CMAKE_DL_LIBS})
