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

# yaml-cpp 0.8 renamed its target.
set(yaml_target yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
    set(yaml_target yaml-cpp::yaml-cpp)
endif()

add_library(satchel STATIC)
add_library(satchel::satchel ALIAS satchel)
# From the bottom up: each includes only those before it, which tests/structure checks.
set(layers base serialization model schema sources rules moves view scenes saves language economy session
           relaxation planning solver audit fuzzer room briefing verbs scenario importing loose environment
           tasks evaluation batch api)
satchel_add_folders(satchel ${layers} verbs/player verbs/author verbs/questions verbs/flow)
set_target_properties(satchel PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(satchel PUBLIC cxx_std_20)
set_target_properties(satchel PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(satchel PRIVATE -fno-semantic-interposition)
    # nlohmann's lexer otherwise makes several calls for each byte.
    set_source_files_properties(serialization/json_reader.cpp PROPERTIES COMPILE_OPTIONS
        "-finline-limit=600;--param=inline-unit-growth=400;--param=large-function-growth=1000")
endif()
target_include_directories(satchel
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(satchel SYSTEM PRIVATE
    ${FAST_FLOAT_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR} ${CSV_INCLUDE_DIR})
target_link_libraries(satchel PRIVATE
    $<BUILD_INTERFACE:fmt::fmt-header-only> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${yaml_target} Iconv::Iconv
    $<BUILD_INTERFACE:${UTF8PROC_LIBRARY}> $<INSTALL_INTERFACE:utf8proc>
    $<BUILD_INTERFACE:${CSV_LIBRARY}> $<INSTALL_INTERFACE:csv>)

# The engine's own headers, for the command line and the tests.
add_library(satchel-internals INTERFACE)
target_include_directories(satchel-internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(satchel-internals INTERFACE satchel fmt::fmt-header-only Threads::Threads)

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
