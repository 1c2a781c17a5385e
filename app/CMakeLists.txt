find_package(CLI11 REQUIRED)

add_subdirectory(window)

add_library(demoscope_cli STATIC)
demoscope_sources(demoscope_cli cli)
target_compile_definitions(demoscope_cli PRIVATE DEMOSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(demoscope_cli PUBLIC demoscope_window
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(demoscope main.cpp)
demoscope_sources(demoscope)
target_link_libraries(demoscope PRIVATE demoscope_cli)
if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/windows/program.cmake)
endif()
