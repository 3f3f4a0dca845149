# What the .deb, the tarball and `cmake --install` have beside the program and the library.

satchel_add_program(satchel-man-page main.cpp)
set(made ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
    OUTPUT satchel.1.gz satchel.bash _satchel
    COMMAND satchel-man-page > satchel.1
    COMMAND gzip --best --no-name --force satchel.1
    COMMAND satchel-program completion bash > satchel.bash
    COMMAND satchel-program completion zsh > _satchel
    DEPENDS satchel-man-page satchel-program)
add_custom_target(satchel-shell-files ALL DEPENDS satchel.1.gz satchel.bash _satchel)
install(FILES ${made}/satchel.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/satchel.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME satchel)
install(FILES ${made}/_satchel DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

satchel_install_manual(${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/fixtures DESTINATION ${CMAKE_INSTALL_DATADIR}/satchel)

satchel_install_notices(${CMAKE_INSTALL_DOCDIR} LIBRARIES ${satchel_program_libraries}
                        libasio-dev libbsd0 libedit2 libmd0 libstdc++6 libtinfo6)
satchel_install_notices(${CMAKE_INSTALL_DOCDIR} COMPONENT c EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Satchel project")
set(CPACK_PACKAGE_DESCRIPTION "Satchel runs a game's inventory rules with no game attached: scenarios, golden
tests, audits of content, and tasks for agents. This package has the program
and the C++ library.")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "headless inventory engine")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a program that links the library needs these. yaml-cpp changes its ABI with each minor version.
find_package(yaml-cpp REQUIRED)
set(yaml_series ${yaml-cpp_VERSION_MAJOR}.${yaml-cpp_VERSION_MINOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libyaml-cpp-dev (>= ${yaml_series}), libyaml-cpp${yaml_series}, libutf8proc-dev (>= 2.8), libcsv-dev (>= 3.0.3), \
libminizip-dev, libpugixml-dev")
include(CPack)
