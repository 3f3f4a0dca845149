find_package(CLI11 2.1 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBEDIT REQUIRED libedit)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

# Writes NAME.inc: a page of the folder report, with its styles and scripts, as one string for C++.
function(satchel_embed_page name html)
    foreach(file IN ITEMS ${html} ${ARGN})
        file(READ report/${file} text)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/${file})
        cmake_path(GET file EXTENSION extension)
        string(APPEND all${extension} "${text}")
    endforeach()
    string(REPLACE "{{style}}" "${all.css}" page "${all.html}")
    string(REPLACE "{{scripts}}" "${all.js}" page "${page}")
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"page(@page@)page\"" @ONLY)
endfunction()

satchel_embed_page(report_page page.html page.css dom.js content.js address.js findings.js table.js lists.js changes.js
                   tree.js item.js panel.js plot.js main.js)
satchel_embed_page(games_page games/page.html page.css games/games.css dom.js games/games.js)

# Each starter adapter, as a string for C++.
foreach(name adapter.gd Adapter.cs adapter.lua adapter.js adapter.py)
    file(READ adapters/${name} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS adapters/${name})
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"text(@text@)text\"" @ONLY)
endforeach()

add_library(satchel-cli STATIC)
satchel_add_folders(satchel-cli arguments commands evaluation golden io process prompt report room serving)
satchel_optimize_lightly(satchel-cli)
# An embedded page is longer than the least that the standard asks compilers to allow.
target_compile_options(satchel-cli PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-overlength-strings>)
target_include_directories(satchel-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(satchel-cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(satchel-cli SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_compile_definitions(satchel-cli PRIVATE SATCHEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(satchel-cli PUBLIC satchel-internals Threads::Threads PRIVATE CLI11::CLI11)

# Loading shared libraries would take longer than a small scenario does, so they are static where possible.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a .so)
# libedit lists libbsd as a dependency, but not the libraries that libbsd needs.
if(bsd IN_LIST LIBEDIT_STATIC_LIBRARIES)
    pkg_check_modules(LIBBSD REQUIRED libbsd)
endif()
foreach(library yaml-cpp utf8proc csv minizip z pugixml ${LIBEDIT_STATIC_LIBRARIES} ${LIBBSD_STATIC_LIBRARIES})
    find_library(SATCHEL_ARCHIVE_${library} ${library} REQUIRED)
    list(APPEND archives ${SATCHEL_ARCHIVE_${library}})
endforeach()

function(satchel_add_program target source)
    add_executable(${target} ${source})
    # The archives must come before the shared libraries that the engine's target brings.
    target_link_libraries(${target} PRIVATE satchel-cli $<TARGET_FILE:satchel> ${archives})
    target_link_options(${target} PRIVATE LINKER:--as-needed)
    # A shared yaml-cpp brings the shared C++ library, and a program must not have two.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND SATCHEL_ARCHIVE_yaml-cpp MATCHES "\\.a$")
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
    endif()
endfunction()

satchel_add_program(satchel-program main.cpp)
set_target_properties(satchel-program PROPERTIES OUTPUT_NAME satchel)
install(TARGETS satchel-program)

add_subdirectory(packaging)
