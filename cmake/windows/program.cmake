# What makes demoscope.exe a program of Windows: no console of its own, an icon and a manifest.
enable_language(RC)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/assets/demoscope.svg)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/demoscope.ico)
set(sizes 16 32 48 64 256)
foreach(size IN LISTS sizes)
  add_custom_command(OUTPUT ${size}.png DEPENDS ${drawing} VERBATIM
                     COMMAND ${RSVG_CONVERT} --width ${size} --output ${size}.png ${drawing})
endforeach()
list(TRANSFORM sizes APPEND .png)
add_custom_command(OUTPUT ${icon} DEPENDS ${sizes} VERBATIM
                   COMMAND ${ICOTOOL} --create --output ${icon} ${sizes})

set(manifest ${PROJECT_SOURCE_DIR}/assets/demoscope.manifest)
set(resources ${CMAKE_CURRENT_BINARY_DIR}/demoscope.rc)
configure_file(${PROJECT_SOURCE_DIR}/assets/demoscope.rc.in ${resources} @ONLY)
set_source_files_properties(${resources} PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
target_sources(demoscope PRIVATE ${resources})
set_target_properties(demoscope PROPERTIES WIN32_EXECUTABLE ON)
