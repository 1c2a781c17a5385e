# One library a folder. None links a UI, and the machines do not know each other.
function(effects_library name)
  add_library(demoscope_${name} STATIC)
  demoscope_sources(demoscope_${name} ${name})
  target_include_directories(demoscope_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(demoscope_${name} ${ARGN})
endfunction()

pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)
find_package(GIF REQUIRED)
find_package(ZLIB REQUIRED)

# Portable headers, and the one folder that implements them for this system.
add_library(demoscope_platform STATIC)
if(WIN32)
  demoscope_sources(demoscope_platform platform/windows)
  target_link_libraries(demoscope_platform PRIVATE gdi32 winmm)
else()
  demoscope_sources(demoscope_platform platform/posix)
endif()
target_include_directories(demoscope_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

effects_library(core PUBLIC demoscope_platform fmt::fmt Threads::Threads
                PRIVATE PkgConfig::LZ4 PNG::PNG GIF::GIF)
effects_library(editor PUBLIC demoscope_core)
effects_library(pico8 PUBLIC demoscope_core PRIVATE PNG::PNG)
effects_library(c64 PUBLIC demoscope_core)
effects_library(machines PUBLIC demoscope_core PRIVATE demoscope_pico8 demoscope_c64)
effects_library(library PUBLIC demoscope_machines PRIVATE nlohmann_json::nlohmann_json)
effects_library(export PUBLIC demoscope_library PRIVATE PNG::PNG GIF::GIF ZLIB::ZLIB
                nlohmann_json::nlohmann_json)

add_dependencies(demoscope_export demoscope_player)
demoscope_embed(demoscope_export embedded_page_parts BASE ${PROJECT_SOURCE_DIR}/page FILES ${PAGE_PARTS})
# It runs only in the player. This target is for editors and the lint.
add_library(demoscope_reading OBJECT EXCLUDE_FROM_ALL)
demoscope_sources(demoscope_reading page)
target_link_libraries(demoscope_reading PRIVATE demoscope_library demoscope_editor)

set(DEMOSCOPE_CHARGEN "" CACHE FILEPATH "The chargen of open-roms, to compile in for a system without it")
file(GLOB c64_rom CONFIGURE_DEPENDS c64/system/rom/*)
demoscope_embed(demoscope_c64 embedded_c64_rom
                BASE ${CMAKE_CURRENT_SOURCE_DIR}/c64/system/rom FILES ${c64_rom} ${DEMOSCOPE_CHARGEN})

file(GLOB studies CONFIGURE_DEPENDS studies/*)
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/presets/*/*.json)
demoscope_embed(demoscope_library embedded_studies
                BASE ${CMAKE_CURRENT_SOURCE_DIR}/studies FILES ${studies})
demoscope_embed(demoscope_library embedded_presets
                BASE ${PROJECT_SOURCE_DIR}/assets/presets FILES ${presets})
