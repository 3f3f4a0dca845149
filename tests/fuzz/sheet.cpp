#include "game_file.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    readGameFile(
        textOf(bytes, size), ".csv", "{id}",
        R"({name: "{name}", weight: "{number}", quest: "{flag}", tags: "{list}", aliases: "{list}", salvage: "{stacks}"})");
    return 0;
}

}  // namespace satchel::test
