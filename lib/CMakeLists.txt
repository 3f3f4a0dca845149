find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
find_path(PUGIXML_INCLUDE_DIR pugixml.hpp REQUIRED)
find_library(PUGIXML_LIBRARY pugixml REQUIRED)

# yaml-cpp 0.8 renamed its target.
set(yaml_target yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
    set(yaml_target yaml-cpp::yaml-cpp)
endif()

# A group's folders are listed from the bottom up. Each may include those before it, and the groups after USES.
# tests/structure checks both.
function(satchel_add_group group)
    cmake_parse_arguments(PARSE_ARGV 1 the "" "" "FOLDERS;USES")
    set(target satchel-${group})
    add_library(${target} OBJECT)
    list(TRANSFORM the_FOLDERS PREPEND ${group}/)
    satchel_add_folders(${target} ${the_FOLDERS})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    target_include_directories(${target} PUBLIC ${group})
    list(TRANSFORM the_USES PREPEND satchel-)
    target_link_libraries(${target} PUBLIC ${the_USES})
    target_sources(satchel PRIVATE $<TARGET_OBJECTS:${target}>)
    target_include_directories(satchel-internals INTERFACE ${group})
endfunction()

# All the groups in one archive, with only the public header.
add_library(satchel STATIC)
add_library(satchel::satchel ALIAS satchel)
target_compile_features(satchel PUBLIC cxx_std_20)
target_include_directories(satchel
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(satchel PRIVATE ${yaml_target} Iconv::Iconv
    $<BUILD_INTERFACE:${UTF8PROC_LIBRARY}> $<INSTALL_INTERFACE:utf8proc>
    $<BUILD_INTERFACE:${CSV_LIBRARY}> $<INSTALL_INTERFACE:csv>
    $<BUILD_INTERFACE:${MINIZIP_LIBRARY}> $<INSTALL_INTERFACE:minizip>
    $<BUILD_INTERFACE:${PUGIXML_LIBRARY}> $<INSTALL_INTERFACE:pugixml>)

# The same archive with the groups' own headers, for the command line and the tests.
add_library(satchel-internals INTERFACE)
target_link_libraries(satchel-internals INTERFACE satchel fmt::fmt-header-only Threads::Threads)

satchel_add_group(core FOLDERS base serialization model schema | rules moves view | language scenes saves economy
                               session | verbs verbs/player verbs/author verbs/questions verbs/flow)
satchel_add_group(content FOLDERS formats games sources importing USES core)
satchel_add_group(analysis FOLDERS worlds relaxation planning solver fuzzer | balance audit audit/loops
                                   audit/dead_ends | verifier USES core)
satchel_add_group(hosting FOLDERS room scenario USES core)
satchel_add_group(agents FOLDERS briefing loose environment evaluation tasks batch USES core analysis)
satchel_add_group(bindings FOLDERS api USES core content analysis hosting agents)

satchel_optimize_lightly(satchel-content)
satchel_optimize_lightly(satchel-hosting)
target_link_libraries(satchel-core PUBLIC fmt::fmt-header-only
    PRIVATE nlohmann_json::nlohmann_json ${yaml_target} Iconv::Iconv ${UTF8PROC_LIBRARY})
target_include_directories(satchel-core SYSTEM
    PUBLIC ${XXHASH_INCLUDE_DIR} PRIVATE ${FAST_FLOAT_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
target_include_directories(satchel-content SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${MINIZIP_INCLUDE_DIR} ${PUGIXML_INCLUDE_DIR})
target_include_directories(satchel-bindings PRIVATE include)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # nlohmann's lexer otherwise makes several calls for each byte.
    set_source_files_properties(core/serialization/json_reader.cpp PROPERTIES COMPILE_OPTIONS
        "-finline-limit=600;--param=inline-unit-growth=400;--param=large-function-growth=1000")
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(CMakePackageConfigHelpers)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/satchel)
    write_basic_package_version_file(satchel-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS satchel EXPORT satchel-targets)
    install(EXPORT satchel-targets NAMESPACE satchel:: DESTINATION ${package_folder})
    install(FILES satchel-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/satchel-config-version.cmake
            DESTINATION ${package_folder})
    install(DIRECTORY include/satchel TYPE INCLUDE)
endif()
