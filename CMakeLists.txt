cmake_minimum_required(VERSION 3.25)
project(satchel VERSION 1.2.0 DESCRIPTION "A headless inventory engine" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SATCHEL_PYTHON_MODULE "Build the Python module" OFF)
set(SATCHEL_LIBRARY_SOURCES "" CACHE PATH "Compile the libraries from the sources that cli/package has put here")
option(SATCHEL_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    # The benchmarks' figures are for -O2, which compiles sooner than -O3.
    string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

# No fused multiply-add, so that stats come out the same on every processor.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                        $<$<BOOL:${SATCHEL_WERROR}>:-Werror>)
endif()

# Compiles the folders as one unit, and starts another unit at each `|`. Most of the compiler's time goes into
# headers and their templates, which a unit needs only once. A debug build has a unit for each folder instead,
# so that it is quick to rebuild.
function(satchel_add_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    unset(unit)
    foreach(folder IN LISTS ARGN)
        if(folder MATCHES "\\|$")
            unset(unit)
            continue()
        elseif(NOT unit OR CMAKE_BUILD_TYPE STREQUAL Debug)
            string(MAKE_C_IDENTIFIER ${folder} unit)
        endif()
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

# For code that is rarely hot. In a release build, -O1 compiles it in about four fifths of the time of -O2.
function(satchel_optimize_lightly target)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
endfunction()

# Adds the named files of a folder that has a file for each system.
function(satchel_add_system_files target folder)
    cmake_parse_arguments(PARSE_ARGV 2 on "" "" "LINUX;WINDOWS;WASM")
    if(WIN32)
        set(names ${on_WINDOWS})
    elseif(EMSCRIPTEN)
        set(names ${on_WASM})
    else()
        set(names ${on_LINUX})
    endif()
    list(TRANSFORM names REPLACE ".+" "${folder}/\\0.cpp")
    target_sources(${target} PRIVATE ${names})
    set_source_files_properties(${names} PROPERTIES UNITY_GROUP system)
endfunction()

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
    # A deep scene needs the 8 MiB of stack that Linux gives.
    add_link_options(-static LINKER:--stack,8388608)
    # lib/core/base/systems/windows_encodings.cpp explains this.
    add_link_options(LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
elseif(EMSCRIPTEN)
    # This Clang also calls it shadowing when a lambda reuses a name that it has not captured.
    add_compile_options(-fwasm-exceptions -Wno-shadow)
    add_link_options(-fwasm-exceptions -Wno-version-check)
    # A smaller module is downloaded and compiled sooner, which matters more than its speed afterwards.
    string(REPLACE -Os -Oz CMAKE_CXX_FLAGS_MINSIZEREL "${CMAKE_CXX_FLAGS_MINSIZEREL}")
endif()

add_subdirectory(lib)
if(SATCHEL_PYTHON_MODULE)
    add_subdirectory(lib/python)
endif()
if(NOT PROJECT_IS_TOP_LEVEL OR SKBUILD)
    return()
endif()

add_subdirectory(cli)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
