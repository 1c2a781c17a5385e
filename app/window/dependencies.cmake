# Dear ImGui, glad and the fonts, as Debian and conda-forge each package them.

add_library(demoscope_imgui INTERFACE)
find_package(imgui CONFIG QUIET)
if(TARGET imgui::imgui)
  target_link_libraries(demoscope_imgui INTERFACE imgui::imgui)
else()
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
  find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
  target_include_directories(demoscope_imgui SYSTEM INTERFACE ${IMGUI_BACKENDS})
  target_link_libraries(demoscope_imgui INTERFACE PkgConfig::IMGUI glfw ${CMAKE_DL_LIBS})
endif()

# conda-forge has glad 1 as a library. Debian has glad 2, a program that writes one.
find_package(glad CONFIG QUIET)
if(TARGET glad::glad)
  add_library(demoscope_glad ALIAS glad::glad)
else()
  find_program(GLAD_PROGRAM glad REQUIRED)
  set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
  # Generated while configuring, so that the header is there for tools that only read the source.
  if(NOT EXISTS ${glad_folder}/src/gl.c)
    execute_process(COMMAND ${GLAD_PROGRAM} --quiet --reproducible --extensions= --out-path ${glad_folder}
                            --api gl:core=3.3 c ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  add_library(demoscope_glad STATIC ${glad_folder}/src/gl.c)
  target_include_directories(demoscope_glad SYSTEM PUBLIC ${glad_folder}/include)
endif()

# conda-forge has a later icon font, inside a Python package, and a different font for code.
file(GLOB conda_icons $ENV{CONDA_PREFIX}/lib/python3*/site-packages/fonticon_fa6/fonts/*Solid*.otf)
if(conda_icons)
  list(GET conda_icons 0 conda_icons)
  set(FONT_ICONS ${conda_icons} CACHE FILEPATH "")
  set(FONT_MONO $ENV{CONDA_PREFIX}/fonts/SourceCodePro-Regular.ttf CACHE FILEPATH "")
endif()
function(demoscope_find_font variable)
  find_file(${variable} NAMES ${ARGN} PATHS /usr /usr/local REQUIRED CMAKE_FIND_ROOT_PATH_BOTH
            PATH_SUFFIXES fonts share/fonts share/fonts/opentype/inter share/fonts/truetype/jetbrains-mono
            share/fonts/truetype/font-awesome share/fonts/TTF share/fonts/inter)
endfunction()
demoscope_find_font(FONT_TEXT Inter-Regular.otf Inter-Regular.ttf)
demoscope_find_font(FONT_BOLD Inter-SemiBold.otf Inter-SemiBold.ttf)
demoscope_find_font(FONT_MONO JetBrainsMono-Regular.ttf)
demoscope_find_font(FONT_ICONS fontawesome-webfont.ttf)
