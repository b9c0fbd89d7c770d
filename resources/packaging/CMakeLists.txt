include(GNUInstallDirs)

# The programs look for each other beside themselves and for the codecs in ../lib, so they keep the build's layout in a
# folder of their own. Only those that people start are linked into bin.
set(home lib/kernelpad)
file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${home}/bin)

function(install_command program component)
    install(TARGETS ${program} ${ARGN} DESTINATION ${home}/bin COMPONENT ${component})
    file(CREATE_LINK ${from_bin}/${program} ${CMAKE_CURRENT_BINARY_DIR}/${program} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program} TYPE BIN COMPONENT ${component})

    set(page ${CMAKE_CURRENT_SOURCE_DIR}/${program}.1)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    file(ARCHIVE_CREATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz PATHS ${page} FORMAT raw COMPRESSION GZip
         COMPRESSION_LEVEL 9)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
            COMPONENT ${component})
    install(FILES copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program} COMPONENT ${component})
endfunction()

install_command(kernelpad-runner runner)
install(PROGRAMS ../kernelpad-confined DESTINATION ${home}/lib COMPONENT runner)
file(CREATE_LINK ${from_bin}/../lib/kernelpad-confined ${CMAKE_CURRENT_BINARY_DIR}/kernelpad-confined SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kernelpad-confined TYPE BIN COMPONENT runner)
install(TARGETS kernelpad-codecs LIBRARY DESTINATION ${home}/lib COMPONENT runner)
install_command(kernelpad workbench kernelpad-window kernelpad-analyser kernelpad-instrumenter)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME workbench)
set(data ${CMAKE_INSTALL_DATADIR})
install(FILES kernelpad.desktop DESTINATION ${data}/applications)
install(FILES kernelpad.xml DESTINATION ${data}/mime/packages)
install(FILES ../icons/kernelpad.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(DIRECTORY ../manual DESTINATION ${data}/doc/kernelpad)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernels DESTINATION ${data}/kernelpad)

include(debian.cmake)
