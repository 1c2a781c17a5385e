# The zip for Windows: the program, the manual, and the notices of all that is compiled in.
install(TARGETS demoscope DESTINATION .)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(FILES LICENSE DESTINATION licences RENAME demoscope.txt)
install(FILES assets/font-licences.txt DESTINATION licences)
install(DIRECTORY ${CMAKE_STAGING_PREFIX}/licences DESTINATION . OPTIONAL)

set(CPACK_GENERATOR ZIP)
set(CPACK_SYSTEM_NAME windows)
