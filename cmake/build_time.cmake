# Optimising is most of a build's time, so it is spent only where it is repaid.

# The window's time goes to Dear ImGui and the machines, and the command line's to the libraries.
foreach(target demoscope_window demoscope_cli)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

# A sanitized build optimises only where the tests spend their time.
if(DEMOSCOPE_SANITIZE)
  foreach(library core pico8 c64 library export)
    set(target demoscope_${library})
    target_compile_options(${target} PRIVATE -O1)
    set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    # The linker keeps the first copy of a template that it meets, which must be an optimised one.
    target_link_options(${target} INTERFACE
                        LINKER:--whole-archive,$<TARGET_FILE:${target}>,--no-whole-archive)
  endforeach()
  # Clang takes each of an interpreter's many handlers for cold code, and would inline nothing there.
  target_compile_options(demoscope_pico8 PRIVATE
                         "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -inline-cold-callsite-threshold=120>")
endif()

# The interpreter is compiled alone, so that what it inlines does not depend on its neighbours. GCC's
# packing of a call's numbers into vectors only slows it.
set(interpreter ${PROJECT_SOURCE_DIR}/effects/pico8/vm/interpreter.cpp)
set_source_files_properties(${interpreter} TARGET_DIRECTORY demoscope_pico8 PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
