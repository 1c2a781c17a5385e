add_executable(repeater)
demoscope_sources(repeater .)
target_link_libraries(repeater PRIVATE demoscope_platform)
