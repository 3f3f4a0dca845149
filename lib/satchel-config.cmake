include(CMakeFindDependencyMacro)
find_dependency(yaml-cpp 0.7)
find_dependency(Iconv)
include(${CMAKE_CURRENT_LIST_DIR}/satchel-targets.cmake)
