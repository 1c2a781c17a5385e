# What every target of ours shares: warnings, sanitizers, precompiled headers and how its files
# are found.

# Files compiled together share their templates. Three times CMake's number saves a quarter.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24 CACHE STRING "How many files a unity build compiles together")

# GCC would collect its garbage from 128 MB on, which every unity file passes. This is in kB.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>)

if(DEMOSCOPE_SANITIZE)
  add_compile_options(-fsanitize=${DEMOSCOPE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${DEMOSCOPE_SANITIZE})
  add_compile_definitions(DEMOSCOPE_SANITIZED)
endif()

if(WIN32)
  # Limits on nesting are set for Linux's 8 MB of stack. Every thread here gets as much as the first.
  add_link_options(LINKER:--stack,8388608)
  # A unity file has more sections than a plain object file can number.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
endif()

# Makes a target that only precompiles the usual headers, and any others named, for other targets.
function(demoscope_precompile target)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${target} OBJECT ${source})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${target} PUBLIC fmt::fmt Threads::Threads)
  target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp ${ARGN})
endfunction()

# Gives `target` every .cpp file under the named folders, and the precompiled headers of the target
# after HEADERS, or else the usual ones.
function(demoscope_sources target)
  cmake_parse_arguments(ARG "" HEADERS "" ${ARGN})
  if(NOT ARG_HEADERS)
    set(ARG_HEADERS demoscope_headers)
  endif()
  # Linked as well, since the two must be compiled with the same options.
  target_link_libraries(${target} PRIVATE ${ARG_HEADERS})
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${ARG_HEADERS})
  endif()
  foreach(folder IN LISTS ARG_UNPARSED_ARGUMENTS)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    target_sources(${target} PRIVATE ${files})
  endforeach()
  # Optimising, GCC 12 takes `"(" + text` for an overflow (its bug 105329), depending on what it inlines.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-error=stringop-overflow -Wno-error=restrict)
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion
                         -Wno-missing-field-initializers $<$<BOOL:${DEMOSCOPE_STRICT}>:-Werror>)
endfunction()

# Compiles files into `target`, and defines `std::span<const EmbeddedFile> demoscope::<function>()`
# to list them. Each is named by its path below BASE, or by its file name if it lies elsewhere.
function(demoscope_embed target function)
  cmake_parse_arguments(ARG "" BASE FILES ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARG_FILES} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DBASE=${ARG_BASE}
            "-DFILES=${ARG_FILES}" -P ${script})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
