find_package(CLI11 REQUIRED)

add_executable(bench_carts)
demoscope_sources(bench_carts .)
target_include_directories(bench_carts PRIVATE ../..)
target_link_libraries(bench_carts PRIVATE demoscope_pico8 CLI11::CLI11 ${CMAKE_DL_LIBS})
