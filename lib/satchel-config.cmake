include(CMakeFindDependencyMacro)
find_dependency(yaml-cpp 0.7)
include(${CMAKE_CURRENT_LIST_DIR}/satchel-targets.cmake)
