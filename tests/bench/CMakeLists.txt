find_package(benchmark REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json REQUIRED)

# They use only the public API, as a game would.
add_executable(satchel-bench in_process.cpp)
target_link_libraries(satchel-bench PRIVATE satchel::satchel benchmark::benchmark)

add_executable(satchel-bench-solver solver.cpp)
target_link_libraries(satchel-bench-solver PRIVATE satchel::satchel nlohmann_json::nlohmann_json)

# Only Python exposes steps by index.
add_executable(satchel-bench-by-index by_index.cpp)
target_link_libraries(satchel-bench-by-index PRIVATE satchel-internals)

add_executable(satchel-bench-game game.cpp)
target_link_libraries(satchel-bench-game PRIVATE fmt::fmt-header-only)
