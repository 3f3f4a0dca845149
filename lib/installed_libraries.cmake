# Defines satchel-libraries from the libraries that the system has, and links the target satchel to them.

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

add_library(satchel-libraries INTERFACE)
target_link_libraries(satchel-libraries INTERFACE nlohmann_json::nlohmann_json ${yaml_target} Iconv::Iconv ${UTF8PROC_LIBRARY})
target_include_directories(satchel-libraries SYSTEM INTERFACE
    ${FAST_FLOAT_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR} ${CSV_INCLUDE_DIR} ${MINIZIP_INCLUDE_DIR} ${PUGIXML_INCLUDE_DIR})
target_link_libraries(satchel-header-libraries INTERFACE fmt::fmt-header-only Threads::Threads)
target_include_directories(satchel-header-libraries SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})

target_link_libraries(satchel PRIVATE ${yaml_target} Iconv::Iconv
    $<BUILD_INTERFACE:${UTF8PROC_LIBRARY}> $<INSTALL_INTERFACE:utf8proc>
    $<BUILD_INTERFACE:${CSV_LIBRARY}> $<INSTALL_INTERFACE:csv>
    $<BUILD_INTERFACE:${MINIZIP_LIBRARY}> $<INSTALL_INTERFACE:minizip>
    $<BUILD_INTERFACE:${PUGIXML_LIBRARY}> $<INSTALL_INTERFACE:pugixml>)
