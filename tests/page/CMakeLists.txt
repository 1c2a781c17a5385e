# Exported pages, in a real browser.
if(NOT DEMOSCOPE_PLAYER)
  return()
endif()
find_program(NODE_PROGRAM node REQUIRED)
foreach(suite exact reader corpus)
  add_test(NAME page.${suite}
           COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.mjs $<TARGET_FILE:demoscope>)
  set_tests_properties(page.${suite} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()
