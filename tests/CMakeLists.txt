find_package(GTest REQUIRED)
# The system's, which is the one that sees its packages.
find_program(SATCHEL_PYTHON python3 HINTS /usr/bin REQUIRED)

add_executable(satchel-tests)
file(GLOB core_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/*)
file(GLOB other_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     content/* analysis/* hosting/* agents/*)
satchel_add_folders(satchel-tests ${core_folders} | ${other_folders} | bindings/api | properties support)
target_include_directories(satchel-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(satchel-tests PRIVATE SATCHEL_FIXTURES="${PROJECT_SOURCE_DIR}/fixtures")
# The time goes into compiling these, not into running them.
target_compile_options(satchel-tests PRIVATE -O0)
target_link_libraries(satchel-tests PRIVATE satchel-internals GTest::gtest_main)

# It links only if the core needs no other group.
add_executable(satchel-core-alone structure/core_alone.cpp)
target_compile_options(satchel-core-alone PRIVATE -O0)
target_link_libraries(satchel-core-alone PRIVATE satchel-core GTest::gtest_main)

function(satchel_test name labels)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(environment SATCHEL=$<TARGET_FILE:satchel-program> SATCHEL_BUILD=${PROJECT_BINARY_DIR})
    if(labels STREQUAL docs)
        list(APPEND environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)
    elseif(labels STREQUAL python)
        list(APPEND environment PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/python)
    endif()
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}")
endfunction()

set(unittest ${SATCHEL_PYTHON} -B -m unittest discover -s)
satchel_test(package package ${unittest} tests/package)
satchel_test(commands process ${unittest} tests/cli)
satchel_test(games process ${unittest} tests/games)
set_property(TEST games APPEND PROPERTY ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli)
satchel_test(report browser ${unittest} tests/report)
satchel_test(structure structure ${unittest} tests/structure)
satchel_test(core-alone structure satchel-core-alone --gtest_brief=1)
foreach(half 0 1)
    satchel_test(engine-${half} engine satchel-tests --gtest_brief=1)
    set_property(TEST engine-${half} APPEND PROPERTY ENVIRONMENT GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${half})
endforeach()
satchel_test(threads threads satchel-tests --gtest_brief=1 --gtest_filter=*Threads*)
satchel_test(goldens "golden;threads" satchel-program test golden --jobs 2)
satchel_test(mcp-clients clients bash -c "cd tests/cli/mcp_clients && npm install --no-package-lock --silent && npm test")

if(SATCHEL_PYTHON_MODULE)
    satchel_test(python python ${unittest} tests/python)
    satchel_test(docs docs ${unittest} tests/docs)
endif()
# tests/run makes this environment, or says that it could not.
if(SATCHEL_PYTHON_MODULE AND EXISTS ${PROJECT_BINARY_DIR}/python-env/ready)
    foreach(name wheel envs dask limits chat_agent)
        satchel_test(python-${name} python ${PROJECT_BINARY_DIR}/python-env/bin/python -B -m unittest discover
                     -s tests/python/with_gymnasium -p test_${name}.py)
    endforeach()
endif()

file(GLOB fixtures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fixtures/*.yaml)
foreach(fixture IN LISTS fixtures)
    cmake_path(GET fixture STEM name)
    satchel_test(fuzz-${name} fuzz satchel-program fuzz ${fixture} --steps 5000)
endforeach()

# The benchmarks replace operator new, as the sanitizers do.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    add_subdirectory(bench)
endif()
add_subdirectory(fuzz)
