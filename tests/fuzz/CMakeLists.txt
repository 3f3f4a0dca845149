# libFuzzer targets; tests/fuzz/run builds them with Clang and runs them.
foreach(target scene sheet workbook godot unity save step words serve mcp reply)
    add_executable(fuzz-${target} EXCLUDE_FROM_ALL ${target}.cpp)
    target_link_libraries(fuzz-${target} PRIVATE satchel-cli edit)
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
endforeach()
