# `cmake --install` and the Debian package. Effects, presets, shaders and fonts are compiled in, so
# the program is one file and the rest is for the desktop and the reader.
include(GNUInstallDirs)

install(TARGETS demoscope)
# Libraries from outside the system's folders, such as a conda environment's, are still found.
set_target_properties(demoscope PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(FILES assets/demoscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/demoscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

configure_file(assets/demoscope.1.in demoscope.1 @ONLY)
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/demoscope.1.gz PATHS ${PROJECT_BINARY_DIR}/demoscope.1
     FORMAT raw COMPRESSION GZip)
install(FILES ${PROJECT_BINARY_DIR}/demoscope.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES README.md CHANGELOG.md assets/font-licences.txt TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
# These libraries are compiled in too. Debian has each one's notice.
foreach(library libimgui-dev libstb-dev libcli11-dev nlohmann-json3-dev python3-glad)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
          RENAME ${library} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The demoscope authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Every number in an effect's source becomes a slider. Any frame can be rewound
and drawn step by step, and any pixel traced to the code that wrote it. Results
export as GIF, PNG or MP4, or as carts and programs for the real machines.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, fontconfig, open-roms")
