# The program for Linux, with its .deb and its tarball.

find_package(CLI11 2.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBEDIT REQUIRED libedit)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
target_include_directories(satchel-cli SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(satchel-cli PRIVATE CLI11::CLI11)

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
