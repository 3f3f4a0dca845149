find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

pybind11_add_module(satchel-python NO_EXTRAS)
satchel_add_folders(satchel-python ../bindings/python)
target_compile_definitions(satchel-python PRIVATE SATCHEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(satchel-python PRIVATE satchel-internals)
if(LINUX)
    # Calls within the module then need no table, and the engine's names cannot clash with another copy's.
    target_link_options(satchel-python PRIVATE LINKER:--exclude-libs,ALL)
endif()

# With PYTHONPATH at build/python, the package works from the build.
set(package ${PROJECT_BINARY_DIR}/python/satchel)
set_target_properties(satchel-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/satchel satchel/*.py*)
foreach(source IN LISTS sources)
    configure_file(satchel/${source} ${package}/${source} COPYONLY)
endforeach()

if(SKBUILD)
    install(TARGETS satchel-python DESTINATION satchel COMPONENT python)
endif()
