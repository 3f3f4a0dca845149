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

# Every group uses the header libraries. Only `core` and `content` use the others.
add_library(satchel-header-libraries INTERFACE)
if(SATCHEL_LIBRARY_SOURCES)
    include(compiled_libraries.cmake)
else()
    include(installed_libraries.cmake)
endif()

# The same archive with the groups' own headers, for the command line and the tests.
add_library(satchel-internals INTERFACE)
target_link_libraries(satchel-internals INTERFACE satchel satchel-header-libraries)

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
satchel_add_system_files(satchel-core core/base/systems LINUX posix linux WINDOWS windows windows_encodings WASM posix wasm)
target_link_libraries(satchel-core PUBLIC satchel-header-libraries PRIVATE satchel-libraries)
target_link_libraries(satchel-content PRIVATE satchel-libraries)
target_include_directories(satchel-bindings PRIVATE include)
target_compile_definitions(satchel-bindings PRIVATE SATCHEL_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # nlohmann's lexer otherwise makes several calls for each byte.
    set_source_files_properties(core/serialization/json_reader.cpp PROPERTIES COMPILE_OPTIONS
        "-finline-limit=600;--param=inline-unit-growth=400;--param=large-function-growth=1000")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
    include(c_library.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    include(CMakePackageConfigHelpers)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/satchel)
    write_basic_package_version_file(satchel-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS satchel EXPORT satchel-targets)
    install(EXPORT satchel-targets NAMESPACE satchel:: DESTINATION ${package_folder})
    install(FILES satchel-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/satchel-config-version.cmake
            DESTINATION ${package_folder})
    install(FILES include/satchel/satchel.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/satchel)
endif()
