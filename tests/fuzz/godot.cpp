#include "game_file.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    readGameFile(
        textOf(bytes, size), ".tres", "{$file}",
        R"({price: "{craft_time}", salvage: [{item: "{ingredients/*/item}", count: "{ingredients/*/count}"}]})");
    return 0;
}

}  // namespace satchel::test
