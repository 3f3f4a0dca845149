#include "game_file.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    readGameFile(
        textOf(bytes, size), ".asset", "{$file}",
        R"({name: "{result/itemName}", salvage: [{item: "{ingredients/*}", count: "{amounts/*}"}]})");
    return 0;
}

}  // namespace satchel::test
