if(WIN32)
  include(cmake/windows/packaging.cmake)
else()
  include(cmake/debian.cmake)
endif()
set(CPACK_STRIP_FILES ON)
# A package's user cannot add the player later.
if(NOT DEMOSCOPE_PLAYER)
  set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/refuse_package.cmake)
  file(CONFIGURE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} CONTENT
       "message(FATAL_ERROR \"A package needs the player for pages: `./run package` adds it.\")")
endif()
include(CPack)
