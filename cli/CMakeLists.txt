# Writes NAME.inc: report/frame.html with a page's body, styles and scripts, as one string for C++.
function(satchel_embed_page name html)
    foreach(file IN ITEMS ${html} ${ARGN})
        file(READ report/${file} text)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/${file})
        cmake_path(GET file EXTENSION extension)
        string(APPEND all${extension} "${text}")
    endforeach()
    file(READ report/frame.html page)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/frame.html)
    string(REPLACE "{{body}}" "${all.html}" page "${page}")
    string(REPLACE "{{style}}" "${all.css}" page "${page}")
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
set(folders arguments commands evaluation golden io process prompt report serving)
if(NOT WIN32 AND NOT EMSCRIPTEN)
    list(APPEND folders room)
endif()
satchel_add_folders(satchel-cli ${folders})
# The files that include windows.h come last in their unit, since its macros clash with the engine's names.
satchel_add_system_files(satchel-cli systems
    LINUX posix_start posix_child_process libedit_line_editor
    WINDOWS plain_line_editor no_rooms windows_child_process windows_start
    WASM posix_start no_child_process plain_line_editor no_rooms)
satchel_optimize_lightly(satchel-cli)
# An embedded page is longer than the least that the standard asks compilers to allow.
target_compile_options(satchel-cli PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-overlength-strings>)
target_include_directories(satchel-cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(satchel-cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(satchel-cli PRIVATE SATCHEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(satchel-cli PUBLIC satchel-internals)

include(packaging/manual.cmake)
include(packaging/notices.cmake)
if(WIN32)
    include(packaging/windows.cmake)
elseif(EMSCRIPTEN)
    include(packaging/npm.cmake)
else()
    include(packaging/linux.cmake)
endif()
