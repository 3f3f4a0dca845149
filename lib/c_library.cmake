# The shared library of the C interface. It exports the functions of satchel.h, and nothing else.

set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/satchel/satchel.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} declarations REGEX "^[a-z].*\\);$")
string(REGEX MATCHALL "satchel_[a-z_]+\\(" c_functions "${declarations}")
string(REPLACE "(" "" c_functions "${c_functions}")

if(EMSCRIPTEN)
    # The npm package links these functions into its own modules.
    set(SATCHEL_C_FUNCTIONS ${c_functions} PARENT_SCOPE)
    return()
endif()

add_library(satchel-c SHARED $<TARGET_OBJECTS:satchel-bindings>)
target_link_libraries(satchel-c PRIVATE satchel)
set_target_properties(satchel-c PROPERTIES LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
    list(JOIN c_functions "\n" exports)
    file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(satchel-c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
    set_target_properties(satchel-c PROPERTIES PREFIX "")
else()
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: ${c_functions}; local: *; };\n")
    target_link_options(satchel-c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()

# On Linux it is a package of its own, since it needs shared libraries that the program does not.
if(NOT WIN32)
    set(apart COMPONENT c EXCLUDE_FROM_ALL)
endif()
install(TARGETS satchel-c LIBRARY ${apart} ARCHIVE RUNTIME)
install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/satchel ${apart})
