# What an exported page is made of: the files in page/, and the player, which is effects/ compiled
# to WebAssembly and linked once for each machine. Without the player, the rest is left out too.
find_program(EMSCRIPTEN_CXX em++)
set(player_by_default OFF)
if(EMSCRIPTEN_CXX AND CMAKE_BUILD_TYPE STREQUAL Release)
  set(player_by_default ON)
endif()
option(DEMOSCOPE_PLAYER "Build the player for exported pages; needs Emscripten" ${player_by_default})

# Moves the items of the list `from` that match any of the patterns to the list `to`.
function(take_matching from to)
  list(JOIN ARGN "|" pattern)
  set(taken ${${from}})
  list(FILTER taken INCLUDE REGEX ${pattern})
  list(FILTER ${from} EXCLUDE REGEX ${pattern})
  set(${from} ${${from}} PARENT_SCOPE)
  set(${to} ${taken} PARENT_SCOPE)
endfunction()

# Compiles player/<unit>.cpp with the other arguments, and adds its object to `list`.
function(compile_for_player list unit)
  set(stem ${PROJECT_BINARY_DIR}/player/${unit})
  add_custom_command(OUTPUT ${stem}.o DEPENDS ${stem}.cpp ${PROJECT_SOURCE_DIR}/page/wasm/lz4.h DEPFILE ${stem}.d
    COMMENT "Building the player's ${unit}.o" VERBATIM
    COMMAND ${EMSCRIPTEN_CXX} -std=c++20 ${ARGN} -fwasm-exceptions -fno-c++-static-destructors
            -DNDEBUG -DFMT_HEADER_ONLY -I${PROJECT_SOURCE_DIR}/effects
            -isystem ${PROJECT_BINARY_DIR}/player/include -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
            -MMD -MF ${stem}.d -c ${stem}.cpp -o ${stem}.o)
  set(${list} ${${list}} ${stem}.o PARENT_SCOPE)
endfunction()

# Sets `parts` to the files that a page needs.
function(demoscope_build_player parts)
  if(NOT EMSCRIPTEN_CXX)
    message(FATAL_ERROR "DEMOSCOPE_PLAYER needs Emscripten's em++.")
  endif()
  set(folder ${PROJECT_BINARY_DIR}/player)
  set(page ${PROJECT_SOURCE_DIR}/page)
  set(effects ${PROJECT_SOURCE_DIR}/effects)

  # Only these two libraries: the rest of the system's headers are not for WebAssembly.
  find_path(FMT_HEADERS fmt/core.h REQUIRED)
  find_path(JSON_HEADERS nlohmann/json.hpp REQUIRED)
  file(MAKE_DIRECTORY ${folder}/include)
  file(CREATE_LINK ${FMT_HEADERS}/fmt ${folder}/include/fmt SYMBOLIC)
  file(CREATE_LINK ${JSON_HEADERS}/nlohmann ${folder}/include/nlohmann SYMBOLIC)
  configure_file(${page}/wasm/lz4.h ${folder}/include/lz4.h COPYONLY)

  file(GLOB_RECURSE cold CONFIGURE_DEPENDS RELATIVE ${effects} ${effects}/*.cpp ${page}/wasm/*.cpp)
  # A reader never gets to these. A call into them is left as an import, which worker.js refuses, and
  # tests/page knows which calls there may be.
  take_matching(cold left_out
    "^(export|machines)/" "^[^/]+/(debug|glossary|golf|native|why)/" "/cart_png"
    "^platform/(windows/|posix/(child_process|files|fonts|pages|signals))"
    "^core/(image_file|inspect/(plot|story|trail))"
    "^library/(annotating|kept_effect|recovery|shown_lines|sharing|preset_(store|write))")
  # The beam overlay is made from these.
  list(APPEND cold c64/debug/beam_events.cpp c64/debug/chip_view.cpp c64/glossary/places.cpp)
  # What runs in every frame is compiled for speed, and the rest for size.
  take_matching(cold hot
    "^core/(history|picture|inspect/(overlay|paint))" "^c64/(hardware/|machine/machine\\.)"
    "^pico8/(machine|hardware/|api/|lua/(heap|table|value))"
    "^pico8/vm/(calls|coroutines|interpreter|operations|vm)")
  take_matching(cold reading "^(\\.\\./|editor|library|page)")

  file(GLOB rom CONFIGURE_DEPENDS ${effects}/c64/system/rom/*)
  set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${folder}/rom.cpp DEPENDS ${embed} ${rom} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${folder}/rom.cpp -DFUNCTION=embedded_c64_rom
            -DBASE=${effects}/c64/system/rom "-DFILES=${rom}" -P ${embed})

  foreach(unit cold hot reading)
    list(TRANSFORM ${unit} REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" text ${${unit}})
    file(CONFIGURE OUTPUT ${folder}/${unit}.cpp CONTENT "${text}" @ONLY)
  endforeach()
  # Left to itself, Emscripten inlines nothing at -Oz, which makes the code both larger and slower.
  set(for_size -Oz -sINLINING_LIMIT=0)
  set(objects)
  # First, as the linker keeps the first copy of an inline function. Any browser that can run a page
  # has these instructions.
  compile_for_player(objects hot -O2 -mbulk-memory -msimd128 -msign-ext -mnontrapping-fptoint)
  compile_for_player(objects cold ${for_size})
  compile_for_player(objects reading ${for_size})
  compile_for_player(objects rom ${for_size})

  file(GLOB files CONFIGURE_DEPENDS ${page}/*.html ${page}/*.css ${page}/*.js)
  foreach(machine pico8 c64)
    configure_file(${page}/wasm/machines.cpp.in ${folder}/${machine}.cpp @ONLY)
    set(linked ${objects})
    compile_for_player(linked ${machine} ${for_size})
    # Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
    # Memory starts with room for a full history: it costs nothing until used, and growing it is slow.
    add_custom_command(OUTPUT ${folder}/${machine}.wasm.gz DEPENDS ${linked}
      COMMENT "Linking the player for ${machine}" VERBATIM
      COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs
              ${EMSCRIPTEN_CXX} -O1 -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sWASM_BIGINT
              -sINITIAL_MEMORY=96MB -sALLOW_MEMORY_GROWTH
              -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
              -Wl,--strip-all,--compress-relocations ${linked} -o ${folder}/${machine}.wasm
      COMMAND gzip -9 --no-name --force ${folder}/${machine}.wasm)
    list(APPEND files ${folder}/${machine}.wasm.gz)
  endforeach()
  set(${parts} ${files} ${PROJECT_SOURCE_DIR}/LICENSE PARENT_SCOPE)
endfunction()

set(PAGE_PARTS)
if(DEMOSCOPE_PLAYER)
  demoscope_build_player(PAGE_PARTS)
endif()
# The first target, so that its long steps start first.
add_custom_target(demoscope_player DEPENDS ${PAGE_PARTS})
